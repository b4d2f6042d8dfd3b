import {
  BackSide,
  DoubleSide,
  Matrix4,
  Vector3,
  type BufferGeometry,
  type CylinderGeometry,
  type Mesh,
  type Object3D,
  type Side,
} from 'three'
import { Stride, type Steps } from '../../formats/steps.js'
import { ActorObject } from '../../render/actor.js'
import { ActorsObject } from '../../render/actors.js'
import { DrawnNode } from '../../render/drawn-node.js'
import { Part } from '../../render/part.js'
import { Awaited } from '../../scene/awaited.js'
import { SceneNode } from '../../scene/node.js'
import { checkCount } from './grid.js'

/** The most slices that fill one solid. */
const MOST_SLICES = 32
/** How far two machines may differ over one coordinate, in metres. */
const ROUNDING = 1e-4
/** How many numbers are gathered in one step: those of 500 triangles. */
const STEP = 4500

interface Solid {
  readonly geometry: BufferGeometry
  readonly side: Side
  readonly matrix: Matrix4
}

/** Finds the triangles of the static actors under a root, and notices when they change. */
export class Survey {
  /** Whether every actor that the last look met had loaded. */
  loaded = true
  private readonly copy = new Matrix4()
  private readonly placed = new Matrix4()
  private readonly words = new Int32Array(this.copy.elements.length)
  private readonly floats = new Float32Array(this.words.buffer)
  private readonly hash = new Int32Array(1)

  constructor(private readonly root: Object3D) {}

  /** A number that differs when the triangles would. */
  print(): number {
    this.hash[0] = 0
    this.look(this.digest)
    return this.hash[0]
  }

  /** Nine numbers for each triangle, in the world. The actors are taken as they are now, however long the steps take. */
  triangles(agentHeight: number): Steps<Float32Array> {
    const solids: Solid[] = []
    let corners = 0
    this.look(({ geometry, material }, matrix) => {
      corners += (geometry.index ?? geometry.attributes.position).count
      checkCount(corners / 3)
      solids.push({ geometry, side: (Array.isArray(material) ? material[0] : material).side, matrix: matrix.clone() })
    })
    return gatherAll(solids, agentHeight)
  }

  private readonly digest = ({ geometry }: Mesh, matrix: Matrix4): void => {
    const { hash, words } = this
    const { position } = geometry.attributes
    this.floats.set(matrix.elements)
    // A matrix's last row says nothing, so it carries the geometry.
    words[3] = geometry.id
    words[7] = 'data' in position ? position.data.version : position.version
    for (let i = 0; i < words.length; i++) hash[0] = Math.imul(hash[0] ^ (hash[0] >>> 15) ^ words[i], 0x9e3779b1)
  }

  private look(visit: (mesh: Mesh, matrix: Matrix4) => void): void {
    this.loaded = true
    this.walk(this.root, visit)
  }

  private walk({ children }: Object3D, visit: (mesh: Mesh, matrix: Matrix4) => void): void {
    for (let i = 0; i < children.length; i++) {
      const child = children[i]
      if (!child.visible || (child instanceof SceneNode && !child.static)) continue
      if (child instanceof Awaited || (child instanceof DrawnNode && child.stage && !child.loaded)) this.loaded = false
      if (child instanceof Part && child.owner instanceof ActorObject && child.owner.still && isSolid(child)) {
        visit(child, child.matrixWorld)
      }
      if (child instanceof ActorsObject && child.content?.root) this.copies(child, child.content.root, visit)
      this.walk(child, visit)
    }
  }

  private copies(actors: ActorsObject, node: Object3D, visit: (mesh: Mesh, matrix: Matrix4) => void): void {
    if (!node.visible) return
    for (let i = 0; i < actors.count && isSolid(node); i++) {
      this.placed.multiplyMatrices(actors.matrixWorld, actors.getMatrixAt(i, this.copy))
      visit(node, this.placed.multiply(node.matrixWorld))
    }
    for (let i = 0; i < node.children.length; i++) this.copies(actors, node.children[i], visit)
  }
}

const isSolid = (node: Object3D & Partial<Pick<Mesh, 'isMesh' | 'geometry'>>): node is Mesh =>
  node.isMesh === true && node.geometry?.attributes.position !== undefined

/** A corner as one number. The weights are irrational, so that no move along a grid leaves it as it was. */
const along = (numbers: Float32Array, at: number): number =>
  numbers[at] + numbers[at + 1] * Math.SQRT2 + numbers[at + 2] * (Math.PI / 2)

/** The sum of the corners alone would miss a box that is turned or resized about its middle, so spans are added. */
function checksum(numbers: Float32Array): number {
  let total = 0
  for (let i = 0; i < numbers.length; i += 9) {
    const a = along(numbers, i)
    const b = along(numbers, i + 3)
    const c = along(numbers, i + 6)
    total += a + b + c + Math.max(a, b, c) - Math.min(a, b, c)
  }
  return total
}

/** Whether there are triangles, and they are not those of a saved build. Their order does not matter. */
export function differ(own: Float32Array, saved: Float32Array): boolean {
  const slack = ROUNDING * Math.sqrt(own.length)
  return own.length > 0 && (own.length !== saved.length || Math.abs(checksum(own) - checksum(saved)) > slack)
}

function* gatherAll(solids: readonly Solid[], agentHeight: number): Steps<Float32Array> {
  const numbers: number[] = []
  const stride = new Stride(STEP)
  for (const solid of solids) yield* gather(solid, agentHeight, numbers, stride)
  yield
  return new Float32Array(numbers)
}

function* gather({ geometry, side, matrix }: Solid, agentHeight: number, numbers: number[], stride: Stride): Steps {
  const { index, attributes, drawRange } = geometry
  const inverted = matrix.determinant() < 0 !== (side === BackSide)
  const end = Math.min(drawRange.start + drawRange.count, (index ?? attributes.position).count)
  const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()]
  const read = (target: Vector3, corner: number): Vector3 =>
    target.fromBufferAttribute(attributes.position, index?.getX(corner) ?? corner)
  const add = ({ x, y, z }: Vector3, lift: Vector3): number => numbers.push(x + lift.x, y + lift.y, z + lift.z)
  const put = (flip: boolean, lift: Vector3): void => {
    add(a, lift)
    add(flip ? c : b, lift)
    add(flip ? b : c, lift)
  }
  // Recast sees only skins, and would find a room inside a tall box or cylinder. Ceilings across it leave no headroom.
  const axis = new Vector3().setFromMatrixColumn(matrix, 1)
  const { height = 0, radiusTop, radiusBottom } = (geometry as Partial<CylinderGeometry>).parameters ?? {}
  const isShape = ['BoxGeometry', 'CylinderGeometry'].includes(geometry.type) && radiusTop === radiusBottom
  const tall = axis.multiplyScalar(height).length()
  const isFilled = isShape && side !== BackSide && side !== DoubleSide && tall > agentHeight
  const slices = isFilled ? Math.min(MOST_SLICES, Math.ceil((tall / agentHeight) * 1.5)) : 0
  const lift = new Vector3()
  for (let corner = drawRange.start; corner + 2 < end; corner += 3) {
    const isBase = Math.max(read(a, corner).y, read(b, corner + 1).y, read(c, corner + 2).y) < -height * 0.499
    a.applyMatrix4(matrix)
    b.applyMatrix4(matrix)
    c.applyMatrix4(matrix)
    const facesUp = (b.z - a.z) * (c.x - a.x) > (b.x - a.x) * (c.z - a.z)
    put(side === DoubleSide ? !facesUp : inverted, lift.set(0, 0, 0))
    for (let slice = 1; isBase && slice < slices; slice++) put(facesUp, lift.copy(axis).multiplyScalar(slice / slices))
    if (stride.endsAt(numbers.length)) yield
  }
}
