import {
  CustomBlending,
  DoubleSide,
  MeshBasicMaterial,
  MeshLambertMaterial,
  OneFactor,
  type IUniform,
  type Material,
} from 'three'
import type { Look } from './look.js'
import { PARTICLE_VERTEX } from './motion-glsl.js'
import { particleFragment } from './sprite-glsl.js'

/** three's own materials with new shaders, since only those are given the scene's fog, lights and environment. */
export function createParticleMaterial(
  { sprite, lit, cohortSize }: Look,
  uniforms: Record<string, IUniform>,
): Material {
  const material = new (lit ? MeshLambertMaterial : MeshBasicMaterial)({
    name: `${sprite} particles`,
    transparent: true,
    depthWrite: false,
    blending: CustomBlending,
    blendSrc: OneFactor,
    side: DoubleSide,
    forceSinglePass: true,
  })
  material.defines = {
    COHORT_BITS: Math.log2(cohortSize),
    ...(lit && { LIT: '', LAMBERT: '' }),
    ...(sprite === 'flame' ? { FLAME: '' } : sprite !== 'glow' && { SHEET: '' }),
  }
  material.customProgramCacheKey = () => `particles ${sprite}`
  material.onBeforeCompile = (shader) => {
    Object.assign(shader, { vertexShader: PARTICLE_VERTEX, fragmentShader: particleFragment(sprite, lit) })
    Object.assign(shader.uniforms, uniforms)
  }
  return material
}
