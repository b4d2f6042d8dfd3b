import { Frustum, Matrix4 } from 'three'

/** Each copy that a frame would draw: its geometry, material and world matrix. With a camera, only what is not culled. */
export function drawn(scene, camera?) {
  const frustum =
    camera && new Frustum().setFromProjectionMatrix(camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse))
  const everywhere = { intersectsObject: () => true, intersectsBox: () => true }
  const copies = []
  scene.traverseVisible((object) => {
    if (!object.isMesh || !object.intersectsFrustum(frustum ?? everywhere)) return
    const { geometry, material, matrixWorld } = object
    if (!object.isInstancedMesh) return copies.push({ geometry, material, matrix: matrixWorld.clone(), batched: false })
    for (let i = 0; i < object.count; i++) {
      copies.push({
        geometry,
        material,
        matrix: object.getMatrixAt(i, new Matrix4()).premultiply(matrixWorld),
        batched: true,
      })
    }
  })
  return copies
}

export const xOf = ({ matrix }) => matrix.elements[12]

/** Whether two lists hold the same matrices, in any order, to within a float's precision. */
export function sameMatrices(actual, expected) {
  const left = [...expected]
  const found = actual.every((a) => {
    const index = left.findIndex((b) =>
      a.elements.every((n, i) => Math.abs(n - b.elements[i]) <= 1e-4 * Math.max(1, Math.abs(n))),
    )
    return index >= 0 && left.splice(index, 1)
  })
  return found && left.length === 0
}
