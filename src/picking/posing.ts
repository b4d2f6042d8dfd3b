import { Box3, Matrix4, Vector3, type BufferGeometry, type Mesh, type SkinnedMesh } from 'three'
import { transformBox } from '../math/transform-box.js'

const matrix = new Matrix4()
const vertex = new Vector3()
const moved = new Box3()
const whole = new Box3()

export const isSkinned = (mesh: Mesh): mesh is SkinnedMesh =>
  (mesh as Partial<SkinnedMesh>).skeleton !== undefined && mesh.geometry.attributes.skinIndex !== undefined

/** The matrix by which one bone moves the vertices, in the mesh's space. */
function boneMatrix({ skeleton, bindMatrix, bindMatrixInverse }: SkinnedMesh, bone: number): Matrix4 {
  matrix.multiplyMatrices(bindMatrixInverse, skeleton.bones[bone].matrixWorld)
  return matrix.multiply(skeleton.boneInverses[bone]).multiply(bindMatrix)
}

/** Spares rays the posing of every vertex: when they pass the mesh by, and when its pose is the one last worked out. */
export class Posing {
  private readonly pose: number[] = []
  /** Round the vertices that each bone moves. */
  private boxes: (Box3 | undefined)[] | undefined

  constructor(private readonly geometry: BufferGeometry) {}

  /** Writes a box round the posed mesh. Each vertex is a weighted mean of places in its bones' boxes, so it is inside. */
  enclose(mesh: SkinnedMesh, target: Float32Array): Float32Array {
    const boxes = (this.boxes ??= this.measure())
    whole.makeEmpty()
    for (let bone = 0; bone < mesh.skeleton.bones.length; bone++) {
      const box = boxes[bone]
      if (box) whole.union(transformBox(box, boneMatrix(mesh, bone), moved))
    }
    whole.min.toArray(target, 0)
    whole.max.toArray(target, 3)
    return target
  }

  /** Notes a mesh's pose, and says whether it differs from the last one. */
  adopt(mesh: Mesh): boolean {
    const { pose } = this
    const bones = isSkinned(mesh) ? mesh.skeleton.bones.length : 0
    let changed = false
    let at = 0
    for (let bone = 0; bone <= bones; bone++) {
      const values = bone < bones ? boneMatrix(mesh as SkinnedMesh, bone).elements : mesh.morphTargetInfluences
      for (let i = 0; values && i < values.length; i++, at++) {
        changed ||= pose[at] !== values[i]
        pose[at] = values[i]
      }
    }
    changed ||= pose.length !== at
    pose.length = at
    return changed
  }

  private measure(): (Box3 | undefined)[] {
    const { position, skinIndex, skinWeight } = this.geometry.attributes
    const boxes: (Box3 | undefined)[] = []
    for (let i = 0; i < position.count; i++) {
      vertex.fromBufferAttribute(position, i)
      for (let slot = 0; slot < 4; slot++) {
        if (skinWeight.getComponent(i, slot) > 0)
          (boxes[skinIndex.getComponent(i, slot)] ??= new Box3()).expandByPoint(vertex)
      }
    }
    return boxes
  }
}
