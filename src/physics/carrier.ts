import { Matrix4, type Mesh, type Object3D, type Quaternion, type Vector3 } from 'three'
import type { ActorsObject } from '../render/actors.js'
import type { DrawnNode } from '../render/drawn-node.js'
import { POSE, readPose, ROTATION } from '../scene/motion.js'
import { trueLocalMatrix, trueMatrix } from '../scene/true-matrix.js'
import { Piece } from './fit-collider.js'

/** The poses that bodies start from and write back to: an actor's own, or those of the copies in an `<Actors>`. */
export interface Carrier {
  readonly count: number
  /** Whose space the poses are in. */
  readonly parent: Object3D | null
  read(index: number, target: Matrix4): Matrix4
  readScale(index: number, target: Vector3): void
  write(index: number, position: Vector3, rotation: Quaternion, jump: boolean): void
  /** Whether the game has written to the pose since the last `read` or `write`. Changes that are announced do not count. */
  edited(): boolean
}

const pose: number[] = Array.from({ length: POSE }, () => NaN)

class OneActor implements Carrier {
  readonly count = 1
  private readonly known: number[] = Array.from({ length: POSE }, () => NaN)

  constructor(private readonly node: DrawnNode) {}

  get parent(): Object3D | null {
    return this.node.parent
  }

  read(_index: number, target: Matrix4): Matrix4 {
    readPose(this.node, this.known, 0)
    return trueLocalMatrix(this.node, target)
  }

  readScale(_index: number, target: Vector3): void {
    target.copy(this.node.scale)
  }

  write(_index: number, position: Vector3, rotation: Quaternion, jump: boolean): void {
    const { node } = this
    node.quaternion.copy(rotation)
    node.position.copy(position)
    if (jump) node.snap()
    position.toArray(this.known)
    rotation.toArray(this.known, ROTATION)
  }

  edited(): boolean {
    const { known } = this
    const { position: p, quaternion: q, scale: s } = this.node
    if (p.x !== known[0] || p.y !== known[1] || p.z !== known[2]) return true
    if (q.x !== known[3] || q.y !== known[4] || q.z !== known[5] || q.w !== known[6]) return true
    return s.x !== known[7] || s.y !== known[8] || s.z !== known[9]
  }
}

/** A class, since V8 keeps an object literal's getter, and all that it leads to, until a full collection. */
class ManyCopies implements Carrier {
  constructor(readonly parent: ActorsObject) {}

  get count(): number {
    return this.parent.count
  }

  read(index: number, target: Matrix4): Matrix4 {
    return this.parent.getMatrixAt(index, target)
  }

  readScale(index: number, target: Vector3): void {
    this.parent.getScaleAt(index, target)
  }

  write(index: number, position: Vector3, rotation: Quaternion, jump: boolean): void {
    this.parent.carry(index, position, rotation, jump)
  }

  edited(): boolean {
    return false
  }
}

export function carrierOf(node: DrawnNode): Carrier {
  return 'getMatrixAt' in node ? new ManyCopies(node as ActorsObject) : new OneActor(node)
}

/**
 * The meshes that a body is sized from, with their places in the actor: what it draws, or if it draws nothing itself,
 * what is inside it and has no body of its own. Returns nothing while any of them is loading.
 */
export function piecesOf(node: DrawnNode): Piece[] | undefined {
  const pieces: Piece[] = []
  const root = node.content?.root
  let loaded = node.loaded
  const visit = (object: Object3D): void => {
    const inner = object as Partial<DrawnNode & Mesh>
    if (inner.rig || (root && 'isSocket' in object)) return
    if (inner.loaded === false) loaded = false
    if (inner.isMesh && inner.geometry?.attributes.position && !('isInstancedMesh' in object)) {
      pieces.push(new Piece(object as Mesh, trueMatrix(object, new Matrix4(), node)))
    }
    object.children.forEach(visit)
  }
  if (root) visit(root)
  else node.children.forEach(visit)
  // A copy has no spare room.
  return loaded ? pieces.slice() : undefined
}

/** V8 would box a sum that each call returned. */
const digest = new Float64Array(1)

function addToDigest({ children }: Object3D): void {
  for (let i = 0; i < children.length; i++) {
    const child = children[i] as Object3D & Partial<Pick<DrawnNode, 'rig'> & Pick<Mesh, 'geometry'>>
    if (child.rig || (!child.geometry && child.children.length === 0)) continue
    readPose(child, pose, 0)
    for (let k = 0; k < POSE; k++) digest[0] += pose[k] * Math.sqrt(2 + k + (child.id % 97))
    digest[0] += child.id + (child.geometry?.id ?? 0) * 0.37
    addToDigest(child)
  }
}

/** A number that changes when anything that `piecesOf` would find under an object comes, goes or moves. */
export function digestOf(object: Object3D): number {
  digest[0] = 0
  addToDigest(object)
  return digest[0]
}
