import { AnimationMixer, Box3, LoopOnce, Vector3 } from 'three'

export function meshesOf(scene) {
  const meshes = []
  scene.traverse((node) => node.isMesh && meshes.push(node))
  return meshes
}

/** Every triangle in world space, with its corners in the order that three draws as the front. */
export function trianglesOf(scene, { posed = false } = {}) {
  scene.updateMatrixWorld(true)
  return meshesOf(scene).flatMap((mesh) => {
    const { index, attributes } = mesh.geometry
    const place = (i, step = 0) => {
      const point = new Vector3().fromBufferAttribute(attributes.position, i)
      point.addScaledVector(new Vector3().fromBufferAttribute(attributes.normal, i), step)
      if (posed && mesh.isSkinnedMesh) mesh.applyBoneTransform(i, point)
      return point.applyMatrix4(mesh.matrixWorld)
    }
    const points = Array.from({ length: attributes.position.count }, (_, i) => place(i))
    const normals = points.map((point, i) => place(i, 1).sub(point).normalize())
    const order = mesh.matrixWorld.determinant() < 0 ? [0, 2, 1] : [0, 1, 2]
    return Array.from({ length: index.count / 3 }, (_, triangle) => {
      const vertices = order.map((corner) => index.getX(triangle * 3 + corner))
      const [a, b, c] = vertices.map((i) => points[i])
      const front = b.clone().sub(a).cross(c.clone().sub(a)).divideScalar(2)
      return { mesh, vertices, points: [a, b, c], normals: vertices.map((i) => normals[i]), front }
    })
  })
}

export const boxOf = (triangles) => new Box3().setFromPoints(triangles.flatMap(({ points }) => points))

export function pose(scene, clip, time) {
  const mixer = new AnimationMixer(scene)
  const action = mixer.clipAction(clip).setLoop(LoopOnce, 1).play()
  action.clampWhenFinished = true
  mixer.update(time)
  scene.updateMatrixWorld(true)
}
