import { Box3, Matrix4, Vector3, type InstancedMesh, type Mesh, type Object3D, type SkinnedMesh } from 'three'

export function nodesOf(root: Object3D): Object3D[] {
  const nodes: Object3D[] = []
  const waiting = [root]
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    nodes.push(node)
    for (const child of node.children.toReversed()) waiting.push(child)
  }
  return nodes
}

/** Lines and points count too, since they have a geometry and a material. */
export const isDrawn = (node: Object3D): node is Mesh =>
  'geometry' in node && 'position' in (node as Mesh).geometry.attributes
export const isSkinned = (node: Object3D): node is SkinnedMesh => 'isSkinnedMesh' in node
export const isBone = (node: Object3D): boolean => 'isBone' in node

export const cornersOf = ({ geometry }: Mesh): number => (geometry.index ?? geometry.attributes.position).count

const copiesOf = (mesh: Mesh): number => ('isInstancedMesh' in mesh ? mesh.count : 1)

export const trianglesOf = (mesh: Mesh): number => (mesh.isMesh ? Math.floor(cornersOf(mesh) / 3) * copiesOf(mesh) : 0)

/** The exact box of the vertices that are drawn, after node transforms and before skinning and morphing. */
export function boundsOf(meshes: readonly Mesh[]): Box3 {
  const [box, point, matrix] = [new Box3(), new Vector3(), new Matrix4()]
  for (const mesh of meshes) {
    const { index, attributes } = mesh.geometry
    for (let copy = 0; copy < copiesOf(mesh); copy++) {
      if ('isInstancedMesh' in mesh) (mesh as InstancedMesh).getMatrixAt(copy, matrix)
      else matrix.identity()
      matrix.premultiply(mesh.matrixWorld)
      for (let i = 0, corners = cornersOf(mesh); i < corners; i++) {
        point.fromBufferAttribute(attributes.position, index ? index.getX(i) : i).applyMatrix4(matrix)
        if (Number.isFinite(point.lengthSq())) box.expandByPoint(point)
      }
    }
  }
  return box.isEmpty() ? new Box3(new Vector3(), new Vector3()) : box
}
