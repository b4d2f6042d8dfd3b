import * as THREE from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { clone } from 'three/addons/utils/SkeletonUtils.js'
import { createCanvas } from '../create-canvas.js'
import { AMBIENT, CAMERA, createGuards, MODEL, SUN } from './scene.js'

export default async function setUp({ count, seen }, host) {
  const renderer = new THREE.WebGLRenderer({ canvas: createCanvas(host) })
  const camera = new THREE.PerspectiveCamera(CAMERA.fov, host.clientWidth / host.clientHeight, CAMERA.near, CAMERA.far)
  camera.position.fromArray(CAMERA.position)
  camera.lookAt(0, 0, 0)
  const sun = new THREE.DirectionalLight('white', SUN.intensity)
  sun.position.fromArray(SUN.position)
  const scene = new THREE.Scene().add(sun, new THREE.AmbientLight('white', AMBIENT))

  const model = await new GLTFLoader().loadAsync(MODEL)
  const mixers = createGuards(count, seen).map(({ clip, time, position }) => {
    const guard = clone(model.scene)
    guard.position.fromArray(position)
    scene.add(guard)
    const mixer = new THREE.AnimationMixer(guard)
    mixer.clipAction(THREE.AnimationClip.findByName(model.animations, clip)).play().time = time
    return mixer
  })

  return {
    gl: renderer.getContext(),
    drawCalls: () => renderer.info.render.calls,
    frame() {
      for (let i = 0; i < mixers.length; i++) mixers[i].update(1 / 60)
      renderer.render(scene, camera)
    },
  }
}
