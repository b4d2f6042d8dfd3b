import * as THREE from 'three'
import { createCanvas } from '../create-canvas.js'
import { ALBEDO, AMBIENT, CAMERA, createLights, FLOOR, PILLAR, pillars, placeAt, ROUGHNESS } from './scene.js'

export default function setUp(params, host) {
  const canvas = createCanvas(host)
  const renderer = new THREE.WebGLRenderer({ canvas })
  const scene = new THREE.Scene()
  const camera = new THREE.PerspectiveCamera(CAMERA.fov, canvas.width / canvas.height, CAMERA.near, CAMERA.far)
  camera.position.fromArray(CAMERA.position)
  camera.lookAt(...CAMERA.target)

  const color = new THREE.Color(ALBEDO, ALBEDO, ALBEDO)
  const material = new THREE.MeshStandardMaterial({ color, roughness: ROUGHNESS })
  const columns = new THREE.InstancedMesh(new THREE.BoxGeometry(...PILLAR), material, pillars.length)
  pillars.forEach((position, i) => columns.setMatrixAt(i, new THREE.Matrix4().setPosition(...position)))
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(FLOOR, FLOOR).rotateX(-Math.PI / 2), material.clone())
  scene.add(columns, floor, new THREE.AmbientLight('white', AMBIENT))

  const lights = createLights(params)
  const nodes = lights.map(
    (light) => new THREE.PointLight(new THREE.Color(...light.color), light.intensity, light.range),
  )
  scene.add(...nodes)

  return {
    gl: renderer.getContext(),
    drawCalls: () => renderer.info.render.calls,
    frame(index) {
      for (let i = 0; i < lights.length; i++) nodes[i].position.copy(placeAt(lights[i], index))
      renderer.render(scene, camera)
    },
  }
}
