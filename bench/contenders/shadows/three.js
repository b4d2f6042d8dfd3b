import * as THREE from 'three'
import { createCanvas } from '../create-canvas.js'
import {
  ALBEDO,
  AMBIENT,
  CAMERA,
  createLights,
  FACE,
  FLOOR,
  INTENSITY,
  isNear,
  MOVER,
  moverAt,
  PILLAR,
  pillars,
  RANGE,
  ROUGHNESS,
} from './scene.js'

export default function setUp(params, host) {
  const canvas = createCanvas(host)
  const renderer = new THREE.WebGLRenderer({ canvas })
  renderer.shadowMap.enabled = true
  const camera = new THREE.PerspectiveCamera(CAMERA.fov, canvas.width / canvas.height, CAMERA.near, CAMERA.far)
  camera.position.fromArray(CAMERA.position)
  camera.lookAt(...CAMERA.target)

  const material = new THREE.MeshStandardMaterial({
    color: new THREE.Color(ALBEDO, ALBEDO, ALBEDO),
    roughness: ROUGHNESS,
  })
  const columns = new THREE.InstancedMesh(new THREE.BoxGeometry(...PILLAR), material.clone(), pillars.length)
  pillars.forEach((position, i) => columns.setMatrixAt(i, new THREE.Matrix4().setPosition(...position)))
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(FLOOR, FLOOR).rotateX(-Math.PI / 2), material)
  const mover = new THREE.Mesh(new THREE.BoxGeometry(MOVER, MOVER, MOVER), material)
  for (const mesh of [columns, floor, mover]) Object.assign(mesh, { castShadow: mesh !== floor, receiveShadow: true })

  const lights = createLights(params)
  const nodes = lights.map(({ position, color }) => {
    const light = new THREE.PointLight(new THREE.Color(...color), INTENSITY, RANGE)
    light.position.fromArray(position)
    light.castShadow = true
    Object.assign(light.shadow, { autoUpdate: false, needsUpdate: true }).mapSize.setScalar(FACE)
    return light
  })
  const scene = new THREE.Scene().add(columns, floor, mover, ...nodes, new THREE.AmbientLight('white', AMBIENT))

  return {
    gl: renderer.getContext(),
    drawCalls: () => renderer.info.render.calls,
    frame(index) {
      const [from, to] = [mover.position.toArray(), moverAt(index)]
      mover.position.fromArray(to)
      lights.forEach((light, i) => (nodes[i].shadow.needsUpdate ||= isNear(light, from) || isNear(light, to)))
      renderer.render(scene, camera)
    },
  }
}
