import { Matrix4, Quaternion, Vector3 } from 'three'

export interface Transform {
  readonly position: Vector3
  readonly quaternion: Quaternion
  readonly scale: Vector3
}

/** The cosine between two axes below which they count as square. */
const SQUARE = 5e-5
/** Text has six decimals, which skews the axes of a small scale. */
const ROUNDING = 2e-6
const SWEEPS = 8
const PAIRS = [
  [0, 1],
  [0, 2],
  [1, 2],
] as const

/** DirectX stores rows for row vectors, which is three's order already, so only Z is mirrored. */
export function toMatrix(m: ArrayLike<number>): Matrix4 {
  // prettier-ignore
  return new Matrix4().set(
    m[0], m[4], -m[8], m[12],
    m[1], m[5], -m[9], m[13],
    -m[2], -m[6], m[10], -m[14],
    0, 0, 0, 1,
  )
}

const axesOf = (matrix: Matrix4): Vector3[] => [0, 1, 2].map((i) => new Vector3().setFromMatrixColumn(matrix, i))

function rotationOf([x, y, z]: Vector3[]): Quaternion {
  return new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(x, y, z)).normalize()
}

/** Unlike three's, this keeps a scale of zero, which is how animators hide things. Shear is lost. */
export function decompose(matrix: Matrix4): Transform {
  const axes = axesOf(matrix)
  const scale = new Vector3(...axes.map((axis) => axis.length()))
  if (matrix.determinant() < 0) {
    scale.x *= -1
    axes[0].negate()
  }
  const [long, middle, short] = [0, 1, 2].sort((a, b) => axes[b].lengthSq() - axes[a].lengthSq())
  if (axes[long].normalize().lengthSq() === 0) axes[long].setComponent(long, 1)
  for (let attempt = 0; axes[middle].normalize().projectOnPlane(axes[long]).lengthSq() < 1e-12; attempt++) {
    axes[middle].set(0, 0, 0).setComponent((middle + attempt) % 3, 1)
  }
  axes[middle].normalize()
  axes[short].crossVectors(axes[(short + 1) % 3], axes[(short + 2) % 3])
  return { position: new Vector3().setFromMatrixPosition(matrix), quaternion: rotationOf(axes), scale }
}

function isSheared(axes: Vector3[]): boolean {
  return PAIRS.some(([i, j]) => {
    const [a, b] = [axes[i].length(), axes[j].length()]
    return Math.abs(axes[i].dot(axes[j])) > SQUARE * a * b + ROUNDING * (a + b)
  })
}

/** The transforms, outermost first, that make a matrix: one, or for a sheared matrix the two of its singular value decomposition. */
export function factor(matrix: Matrix4): Transform[] {
  const axes = axesOf(matrix)
  if (!isSheared(axes)) return [decompose(matrix)]
  // Jacobi's method: turn pairs of axes until all are square. The inner transform turns them back.
  const turned = axesOf(new Matrix4())
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const [i, j] of PAIRS) {
      const angle = Math.atan2(2 * axes[i].dot(axes[j]), axes[i].lengthSq() - axes[j].lengthSq()) / 2
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
      for (const set of [axes, turned]) {
        const first = set[i].clone()
        set[i].multiplyScalar(cos).addScaledVector(set[j], sin)
        set[j].multiplyScalar(cos).addScaledVector(first, -sin)
      }
    }
  }
  const outer = decompose(new Matrix4().makeBasis(axes[0], axes[1], axes[2]).copyPosition(matrix))
  return [outer, { position: new Vector3(), quaternion: rotationOf(turned).invert(), scale: new Vector3(1, 1, 1) }]
}
