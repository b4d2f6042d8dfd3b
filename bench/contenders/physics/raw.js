import RAPIER from '@dimforge/rapier3d-compat'
import * as THREE from 'three'
import { createCanvas } from '../create-canvas.js'
import { AMBIENT, CAMERA, COLORS, createBoxes, FLOOR, SUN } from './scene.js'

export default async function setUp(params, host) {
  await RAPIER.init()
  const renderer = new THREE.WebGLRenderer({ canvas: createCanvas(host) })
  const camera = new THREE.PerspectiveCamera(CAMERA.fov, host.clientWidth / host.clientHeight, CAMERA.near, CAMERA.far)
  camera.position.fromArray(CAMERA.position)
  camera.lookAt(0, 0, 0)
  const sun = new THREE.DirectionalLight('white', SUN.intensity)
  sun.position.fromArray(SUN.position)
  const scene = new THREE.Scene().add(sun, new THREE.AmbientLight('white', AMBIENT))
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 })
  const matrix = new THREE.Matrix4()

  function add(kind, positions, size = [1, 1, 1]) {
    const material = new THREE.MeshStandardMaterial({ color: COLORS[kind] })
    const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(...size), material, positions.length)
    mesh.frustumCulled = false
    scene.add(mesh)
    const bodies = positions.map((position, i) => {
      mesh.setMatrixAt(i, matrix.makeTranslation(...position))
      const desc = kind === 'dynamic' ? RAPIER.RigidBodyDesc.dynamic().setCanSleep(false) : RAPIER.RigidBodyDesc.fixed()
      const body = world.createRigidBody(desc.setTranslation(...position))
      world.createCollider(RAPIER.ColliderDesc.cuboid(...size.map((length) => length / 2)), body)
      return body
    })
    return { mesh, bodies }
  }
  const boxes = createBoxes(params)
  add('floor', [FLOOR.position], FLOOR.size)
  add('fixed', boxes.fixed)
  const { mesh, bodies } = add('dynamic', boxes.dynamic)
  for (let i = 0; i < params.settle; i++) world.step()
  const [rotation, scale] = [new THREE.Quaternion(), new THREE.Vector3(1, 1, 1)]

  return {
    gl: renderer.getContext(),
    drawCalls: () => renderer.info.render.calls,
    frame() {
      world.step()
      for (let i = 0; i < bodies.length; i++) {
        mesh.setMatrixAt(i, matrix.compose(bodies[i].translation(), rotation.copy(bodies[i].rotation()), scale))
      }
      mesh.instanceMatrix.needsUpdate = true
      renderer.render(scene, camera)
    },
  }
}
