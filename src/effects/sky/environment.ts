import {
  CubeCamera,
  HalfFloatType,
  LinearMipmapLinearFilter,
  Uniform,
  WebGLCubeRenderTarget,
  type Camera,
  type Object3D,
  type Texture,
  type WebGLRenderer,
} from 'three'
import type { Allocation, Heap } from '../../memory/heap.js'
import { TargetKeeper } from '../../render/target-keeper.js'
import { Backdrop } from './backdrop.js'

const SIZE = 128
/** The last mipmap, of 8 texels, holds the diffuse light. */
const ROUGHEST = 4
const FACES = 6
/** Two cubes of half floats, with their mipmaps. */
const BYTES = 2 * FACES * SIZE * SIZE * 8 * (4 / 3)

/** Blurs by the GGX lobe. Each sample reads the mipmap whose texels are as large as its share of the lobe. */
const BLUR_FRAGMENT = /* glsl */ `
#include <common>
varying vec3 vRay;
uniform samplerCube sky;
uniform float roughness, gain;
uniform int samples;

void main() {
  vec3 normal = normalize( vRay );
  vec3 across = normalize( cross( normal, abs( normal.y ) < 0.99 ? vec3( 0, 1, 0 ) : vec3( 1, 0, 0 ) ) );
  mat3 frame = mat3( across, cross( normal, across ), normal );
  float a2 = max( pow4( roughness ), 1e-7 );
  vec4 sum = vec4( 0.0 );
  for ( int i = 0; i < samples; i ++ ) {
    float u = ( float( i ) + 0.5 ) / float( samples );
    float half2 = ( 1.0 - u ) / ( 1.0 + ( a2 - 1.0 ) * u );
    float up = 2.0 * half2 - 1.0;
    if ( up <= 0.0 ) break;
    float turn = float( i ) * 2.399963;
    vec3 way = frame * vec3( vec2( cos( turn ), sin( turn ) ) * sqrt( max( 1.0 - up * up, 0.0 ) ), up );
    float texels = 6.0 * ${SIZE * SIZE}.0 * pow2( half2 * ( a2 - 1.0 ) + 1.0 ) / ( a2 * float( samples ) );
    sum += vec4( textureLod( sky, way, samples == 1 ? 0.0 : 0.5 * log2( texels ) + 0.5 ).rgb, 1.0 ) * up;
  }
  gl_FragColor = vec4( min( sum.rgb / max( sum.a, 1e-6 ) * gain, 6e4 ), 1.0 );
}`

const createCube = (generateMipmaps: boolean): WebGLCubeRenderTarget =>
  new WebGLCubeRenderTarget(SIZE, {
    type: HalfFloatType,
    minFilter: LinearMipmapLinearFilter,
    depthBuffer: false,
    generateMipmaps,
  })

/**
 * The sky as three's materials take it for light: a cube with a mipmap for each roughness.
 * three's own generator takes some forty times the samples, which is too many to run while the sun moves.
 */
export class Environment {
  private readonly sharp = createCube(true)
  private readonly blurred = createCube(false)
  private readonly cameras = new CubeCamera(1, 10, this.sharp)
  private readonly keeper = new TargetKeeper()
  private readonly uniforms = {
    sky: new Uniform(this.sharp.texture),
    roughness: new Uniform(0),
    gain: new Uniform(1),
    samples: new Uniform(1),
  }
  private readonly blur = new Backdrop('sky blur', { fragmentShader: BLUR_FRAGMENT, uniforms: this.uniforms })
  private readonly allocations: Allocation[]

  constructor(heap: Heap) {
    const mipmaps = Array.from({ length: ROUGHEST + 1 }, (_, lod) => ({ width: SIZE >> lod, height: SIZE >> lod }))
    Object.assign(this.texture, { name: 'sky', mipmaps, isPMREMTexture: true })
    const cubes = heap.allocate('texture', 'sky environment', Math.round(BYTES), () => {
      this.sharp.dispose()
      this.blurred.dispose()
    })
    this.allocations = [cubes, this.blur.allocate(heap)]
  }

  get texture(): Texture {
    return this.blurred.texture
  }

  /** `fill` multiplies only the diffuse light. */
  draw(renderer: WebGLRenderer, layers: readonly Object3D[], gain: number, fill: number): void {
    const { cameras, sharp, blurred, keeper, uniforms } = this
    const { xr } = renderer
    const { enabled } = xr
    if (cameras.coordinateSystem !== renderer.coordinateSystem) {
      cameras.coordinateSystem = renderer.coordinateSystem
      cameras.updateCoordinateSystem()
    }
    keeper.save(renderer)
    renderer.initRenderTarget(sharp)
    renderer.autoClear = xr.enabled = false
    try {
      for (let face = 0; face < FACES; face++) {
        renderer.setRenderTarget(sharp, face)
        for (let i = 0; i < layers.length; i++) {
          sharp.texture.generateMipmaps = face === FACES - 1 && i === layers.length - 1
          renderer.render(layers[i], cameras.children[face] as Camera)
        }
      }
      for (let lod = 0; lod <= ROUGHEST; lod++) {
        uniforms.roughness.value = 1 - Math.sqrt(1 - lod / ROUGHEST)
        uniforms.samples.value = lod === 0 ? 1 : 4 << lod
        uniforms.gain.value = lod === ROUGHEST ? gain * fill : gain
        blurred.viewport.set(0, 0, SIZE >> lod, SIZE >> lod)
        for (let face = 0; face < FACES; face++) {
          renderer.setRenderTarget(blurred, face, lod)
          renderer.render(this.blur, cameras.children[face] as Camera)
        }
      }
    } finally {
      sharp.texture.generateMipmaps = true
      xr.enabled = enabled
      keeper.restore(renderer)
    }
  }

  free(): void {
    for (const allocation of this.allocations) allocation.free()
  }
}
