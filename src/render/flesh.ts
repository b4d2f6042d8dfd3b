import { Box3, Matrix4, Vector3, type BufferGeometry, type Mesh, type SkinnedMesh } from 'three'

/** Numbers for each bone: the centre and radius of a sphere round its vertices, and how far morph targets can add to that. */
export const FLESH = 5

const vertex = new Vector3()
const other = new Vector3()

/** How far a vertex goes with every morph target at full weight. */
function morphReach({ morphAttributes, morphTargetsRelative, attributes }: BufferGeometry, index: number): number {
  let reach = 0
  for (const target of morphAttributes.position ?? []) {
    other.fromBufferAttribute(target, index)
    reach += morphTargetsRelative
      ? other.length()
      : other.distanceTo(vertex.fromBufferAttribute(attributes.position, index))
  }
  return reach
}

function measure({
  geometry,
  skeleton,
  bindMatrix,
}: Mesh & Partial<Pick<SkinnedMesh, 'skeleton' | 'bindMatrix'>>): Float64Array {
  const { position, skinIndex, skinWeight } = geometry.attributes
  const toBones = skeleton?.boneInverses.map((inverse) => inverse.clone().multiply(bindMatrix!)) ?? [new Matrix4()]
  const boxes = toBones.map(() => new Box3())
  const flesh = new Float64Array(boxes.length * FLESH)
  const skinned = skeleton && skinIndex && skinWeight
  for (let i = 0; position && i < position.count; i++) {
    const morphs = morphReach(geometry, i)
    for (let slot = 0; slot < (skinned ? 4 : 1); slot++) {
      const bone = skinned ? skinIndex.getComponent(i, slot) : 0
      if ((skinned && skinWeight.getComponent(i, slot) === 0) || !boxes[bone]) continue
      boxes[bone].expandByPoint(vertex.fromBufferAttribute(position, i).applyMatrix4(toBones[bone]))
      flesh[bone * FLESH + 4] = Math.max(flesh[bone * FLESH + 4], morphs)
    }
  }
  boxes.forEach((box, bone) => {
    box.getCenter(vertex).toArray(flesh, bone * FLESH)
    flesh[bone * FLESH + 3] = box.isEmpty() ? -1 : box.getSize(vertex).length() / 2
    flesh[bone * FLESH + 4] *= toBones[bone].getMaxScaleOnAxis()
  })
  return flesh
}

/** Weights that miss 1 by more than this would move a vertex visibly, far from the origin. */
const WEIGHT_ERROR = 1e-6

function sumsToOne({ attributes: { skinWeight: weights } }: BufferGeometry): boolean {
  for (let i = 0; weights && i < weights.count; i++)
    if (Math.abs(weights.getX(i) + weights.getY(i) + weights.getZ(i) + weights.getW(i) - 1) > WEIGHT_ERROR) return false
  return weights !== undefined
}

/** What each bone of a model's meshes carries, in the bone's own space. A mesh with no skin is its own one bone. */
export class Flesh {
  private readonly known = new WeakMap<Mesh, Float64Array>()
  private readonly whole = new WeakMap<Mesh, boolean>()

  /** Whether each vertex's weights sum to 1. */
  isWhole(source: Mesh): boolean {
    if (!this.whole.has(source)) this.whole.set(source, sumsToOne(source.geometry))
    return this.whole.get(source)!
  }

  /** `source` is the model's own mesh, which all copies share. A bone that carries nothing has a negative radius. */
  of(source: Mesh): Float64Array {
    if (!this.known.has(source)) this.known.set(source, measure(source))
    return this.known.get(source)!
  }
}
