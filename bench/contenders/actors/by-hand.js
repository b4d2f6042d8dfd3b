import * as THREE from 'three'
import { createCanvas } from '../create-canvas.js'
import { AMBIENT, animate, cameraFor, COLORS, createBoxes, SUN } from './scene.js'

export default function setUp({ count }, host) {
  const renderer = new THREE.WebGLRenderer({ canvas: createCanvas(host) })
  const { fov, near, far, position } = cameraFor(count)
  const camera = new THREE.PerspectiveCamera(fov, host.clientWidth / host.clientHeight, near, far)
  camera.position.fromArray(position)
  camera.lookAt(0, 0, 0)
  const sun = new THREE.DirectionalLight('white', SUN.intensity)
  sun.position.fromArray(SUN.position)
  const scene = new THREE.Scene().add(sun, new THREE.AmbientLight('white', AMBIENT))

  const boxes = createBoxes(count)
  const geometry = new THREE.BoxGeometry()
  const pose = new THREE.Object3D()
  const meshes = COLORS.map((color, kind) => {
    const own = boxes.filter((box) => box.kind === kind)
    const mesh = new THREE.InstancedMesh(geometry, new THREE.MeshStandardMaterial({ color }), own.length)
    own.forEach((box, index) => {
      Object.assign(box, { mesh, index })
      mesh.setMatrixAt(index, pose.matrix.makeTranslation(...box.position))
    })
    mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage)
    mesh.frustumCulled = false
    return mesh
  })
  scene.add(...meshes)
  const movers = boxes.filter((box) => box.moving)

  return {
    gl: renderer.getContext(),
    drawCalls: () => renderer.info.render.calls,
    frame(index) {
      for (let n = 0; n < movers.length; n++) {
        pose.position.fromArray(movers[n].position)
        animate(pose, n, index)
        pose.updateMatrix()
        movers[n].mesh.setMatrixAt(movers[n].index, pose.matrix)
      }
      for (const mesh of meshes) mesh.instanceMatrix.needsUpdate = true
      renderer.render(scene, camera)
    },
  }
}
