import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js'
import { Engine } from '@babylonjs/core/Engines/engine.js'
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js'
import { Color4 } from '@babylonjs/core/Maths/math.color.js'
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js'
import { GPUParticleSystem } from '@babylonjs/core/Particles/gpuParticleSystem.js'
import '@babylonjs/core/Particles/particleSystemComponent.js'
import '@babylonjs/core/Particles/webgl2ParticleSystem.js'
import { Scene } from '@babylonjs/core/scene.js'
import { createCanvas } from '../create-canvas.js'
import { CAMERA, COLOR, DOT, dotTexels, GRAVITY, LIFE, OPACITY, SIZE, SPEED, SPREAD, STEP } from './scene.js'

export default async function setUp({ count }, host) {
  const canvas = createCanvas(host)
  const engine = new Engine(canvas, false, { alpha: false, stencil: false })
  const scene = new Scene(engine)
  Object.assign(scene, {
    useRightHandedSystem: true,
    useConstantAnimationDeltaTime: true,
    clearColor: new Color4(0, 0, 0, 1),
  })
  const camera = new FreeCamera('camera', new Vector3(...CAMERA.position), scene)
  camera.setTarget(new Vector3(0, CAMERA.position[1], 0))
  Object.assign(camera, { fov: (CAMERA.fov * Math.PI) / 180, minZ: CAMERA.near, maxZ: CAMERA.far })

  const color = new Color4(...COLOR, OPACITY)
  const system = new GPUParticleSystem('fountain', { capacity: count }, scene)
  const across = Math.tan(SPREAD) * 0.8
  system.createPointEmitter(new Vector3(-across, 0.93, -across), new Vector3(across, 0.93, across))
  Object.assign(system, {
    particleTexture: RawTexture.CreateRGBATexture(dotTexels(), DOT, DOT, scene, false),
    blendMode: GPUParticleSystem.BLENDMODE_ADD,
    emitter: Vector3.Zero(),
    emitRate: count / LIFE,
    minLifeTime: LIFE,
    maxLifeTime: LIFE,
    minEmitPower: SPEED[0],
    maxEmitPower: SPEED[1],
    minSize: SIZE,
    maxSize: SIZE,
    color1: color,
    color2: color,
    colorDead: color,
    gravity: new Vector3(0, -GRAVITY, 0),
    updateSpeed: STEP,
    preWarmStepOffset: 4,
    preWarmCycles: LIFE / STEP / 4 + 2,
  })
  system.start()
  await scene.whenReadyAsync()
  while (!system.isReady()) await new Promise((resolve) => setTimeout(resolve, 10))

  return {
    gl: canvas.getContext('webgl2'),
    frame() {
      engine.beginFrame()
      scene.render()
      engine.endFrame()
    },
  }
}
