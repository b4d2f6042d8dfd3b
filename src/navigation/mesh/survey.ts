import { BackSide, DoubleSide, Matrix4, Vector3, type CylinderGeometry, type Mesh, type Object3D } from 'three'
import type { NavMeshData } from '../../formats/navmesh/navmesh-file.js'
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

  /** Nine numbers for each triangle, in the world. */
  triangles(agentHeight: number): Float32Array {
    let corners = 0
    this.look(({ geometry }) => (corners += (geometry.index ?? geometry.attributes.position).count))
    checkCount(corners / 3)
    const numbers: number[] = []
    this.look((mesh, matrix) => gather(mesh, matrix, agentHeight, numbers))
    return Float32Array.from(numbers)
  }

  /** Whether it has triangles, and they are not those of a saved build. Their order does not matter. */
  differsFrom({ triangles, settings }: NavMeshData): boolean {
    const own = this.triangles(settings.agentHeight)
    const sum = (numbers: Float32Array): number =>
      numbers.reduce((total, each, i) => total + each * (1 + (i % 3) / 3), 0)
    const slack = ROUNDING * Math.sqrt(own.length)
    return own.length > 0 && (own.length !== triangles.length || Math.abs(sum(own) - sum(triangles)) > slack)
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

function gather({ geometry, material }: Mesh, matrix: Matrix4, agentHeight: number, numbers: number[]): void {
  const { index, attributes, drawRange } = geometry
  const { side } = [material].flat()[0]
  const inverted = matrix.determinant() < 0 !== (side === BackSide)
  const end = Math.min(drawRange.start + drawRange.count, (index ?? attributes.position).count)
  const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()]
  const read = (target: Vector3, corner: number): Vector3 =>
    target.fromBufferAttribute(attributes.position, index?.getX(corner) ?? corner)
  const put = (flip: boolean, lift: Vector3): void => {
    for (const { x, y, z } of flip ? [a, c, b] : [a, b, c]) numbers.push(x + lift.x, y + lift.y, z + lift.z)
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
    for (const point of [a, b, c]) point.applyMatrix4(matrix)
    const facesUp = (b.z - a.z) * (c.x - a.x) > (b.x - a.x) * (c.z - a.z)
    put(side === DoubleSide ? !facesUp : inverted, lift.set(0, 0, 0))
    for (let slice = 1; isBase && slice < slices; slice++) put(facesUp, lift.copy(axis).multiplyScalar(slice / slices))
  }
}
