import * as THREE from 'three'
import * as Quarks from 'three.quarks'
import { createCanvas } from '../create-canvas.js'
import { CAMERA, COLOR, DOT, dotTexels, GRAVITY, LIFE, OPACITY, SIZE, SPEED, SPREAD, STEP } from './scene.js'

export default function setUp({ count }, host) {
  const canvas = createCanvas(host)
  const renderer = new THREE.WebGLRenderer({ canvas })
  const camera = new THREE.PerspectiveCamera(CAMERA.fov, canvas.width / canvas.height, CAMERA.near, CAMERA.far)
  camera.position.fromArray(CAMERA.position)

  const map = Object.assign(new THREE.DataTexture(dotTexels(), DOT, DOT), {
    needsUpdate: true,
    magFilter: THREE.LinearFilter,
    minFilter: THREE.LinearFilter,
  })
  const system = new Quarks.ParticleSystem({
    looping: true,
    worldSpace: true,
    emissionOverTime: new Quarks.ConstantValue(count / LIFE),
    startLife: new Quarks.ConstantValue(LIFE),
    startSpeed: new Quarks.IntervalValue(...SPEED),
    startSize: new Quarks.ConstantValue(SIZE),
    startColor: new Quarks.ConstantColor(new Quarks.Vector4(...COLOR, OPACITY)),
    shape: new Quarks.ConeEmitter({ radius: 1e-3, angle: SPREAD }),
    behaviors: [new Quarks.ApplyForce(new Quarks.Vector3(0, -1, 0), new Quarks.ConstantValue(GRAVITY))],
    material: new THREE.MeshBasicMaterial({
      map,
      transparent: true,
      depthWrite: false,
      blending: THREE.AdditiveBlending,
    }),
  })
  system.emitter.rotation.x = -Math.PI / 2
  const batches = new Quarks.BatchedRenderer()
  const scene = new THREE.Scene().add(batches, system.emitter)
  scene.updateMatrixWorld()
  batches.addSystem(system)
  for (let time = 0; time < LIFE; time += 4 * STEP) batches.update(4 * STEP)

  return {
    gl: renderer.getContext(),
    drawCalls: () => renderer.info.render.calls,
    frame() {
      batches.update(STEP)
      renderer.render(scene, camera)
    },
  }
}
