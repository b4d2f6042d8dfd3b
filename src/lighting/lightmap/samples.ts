import { Matrix3, Triangle, Vector3 } from 'three'
import { SAMPLE_FLOATS } from './job.js'
import { cornerOf, type Chart, type Layout } from './layout.js'

/** A texel is sampled if a triangle comes this near its centre, in texels. The rest are filled from those. */
const REACH = 0.75
/** Rays start this far above a surface, and this far in from a triangle's edge, in metres. */
const LIFT = 0.002
const INSET = 0.004

const flat = new Triangle()
const solid = new Triangle()
const [centre, nearest, weights, point, normal, face, start, step] = Array.from({ length: 8 }, () => new Vector3())
const normals = [new Vector3(), new Vector3(), new Vector3()]
const corners = [solid.a, solid.b, solid.c]
const turn = new Matrix3()

/** The points of the scene that the atlas's texels stand for. */
export class Samples {
  count = 0
  readonly floats: Float32Array
  readonly texelOf: Uint32Array
  /** For each texel, its sample, or -1. */
  readonly sampleAt: Int32Array
  private readonly gaps: Float32Array

  constructor(private readonly layout: Layout) {
    const texels = layout.width * layout.height
    this.floats = new Float32Array(texels * SAMPLE_FLOATS)
    this.texelOf = new Uint32Array(texels)
    this.sampleAt = new Int32Array(texels).fill(-1)
    this.gaps = new Float32Array(texels).fill(REACH)
  }

  cover({ piece, triangles, first }: Chart): void {
    const { uvs } = this.layout
    const smooth = Reflect.get(piece.material, 'flatShading') ? undefined : piece.geometry.attributes.normal
    const handedness = Math.sign(piece.matrix.determinant())
    turn.getNormalMatrix(piece.matrix)
    for (const triangle of triangles) {
      const at = (first + triangle * 3) * 2
      flat.a.set(uvs[at], uvs[at + 1], 0)
      flat.b.set(uvs[at + 2], uvs[at + 3], 0)
      flat.c.set(uvs[at + 4], uvs[at + 5], 0)
      for (let k = 0; k < 3; k++) cornerOf(piece, triangle * 3 + k, corners[k])
      solid.getNormal(face).multiplyScalar(handedness)
      for (let k = 0; k < 3; k++) {
        if (smooth) normals[k].fromBufferAttribute(smooth, piece.corners[triangle * 3 + k]).applyNormalMatrix(turn)
        else normals[k].copy(face)
      }
      this.rasterize(piece.shaded)
    }
  }

  /** Keeps only the samples that pass a test. */
  keep(test: (sample: number) => boolean): void {
    let kept = 0
    for (let i = 0; i < this.count; i++) {
      const texel = this.texelOf[i]
      this.sampleAt[texel] = test(i) ? kept : -1
      if (this.sampleAt[texel] < 0) continue
      this.floats.copyWithin(kept * SAMPLE_FLOATS, i * SAMPLE_FLOATS, (i + 1) * SAMPLE_FLOATS)
      this.texelOf[kept++] = texel
    }
    this.count = kept
  }

  get used(): Float32Array {
    return this.floats.subarray(0, this.count * SAMPLE_FLOATS)
  }

  private rasterize(shaded: boolean): void {
    const { a, b, c } = flat
    const [left, right] = [Math.min(a.x, b.x, c.x) - REACH, Math.max(a.x, b.x, c.x) + REACH]
    const [low, high] = [Math.min(a.y, b.y, c.y) - REACH, Math.max(a.y, b.y, c.y) + REACH]
    for (let y = Math.round(low); y + 0.5 < high; y++) {
      for (let x = Math.round(left); x + 0.5 < right; x++) {
        const texel = y * this.layout.width + x
        const gap = flat.closestPointToPoint(centre.set(x + 0.5, y + 0.5, 0), nearest).distanceTo(centre)
        if (!(gap < this.gaps[texel]) || !flat.getBarycoord(nearest, weights)) continue
        this.gaps[texel] = gap
        if (this.sampleAt[texel] < 0) this.texelOf[(this.sampleAt[texel] = this.count++)] = texel
        this.write(this.sampleAt[texel] * SAMPLE_FLOATS, shaded)
      }
    }
  }

  private write(at: number, shaded: boolean): void {
    point.setScalar(0)
    normal.setScalar(0)
    for (let k = 0; k < 3; k++) {
      point.addScaledVector(corners[k], weights.getComponent(k))
      normal.addScaledVector(normals[k], weights.getComponent(k))
    }
    solid.getMidpoint(start).sub(point).clampLength(0, INSET).add(point).addScaledVector(face, LIFT)
    // Rays leave from the curve that the normals describe. From the facet, its neighbours would shade it in steps.
    for (let k = 0; k < 3; k++) {
      const below = Math.max(0, step.subVectors(corners[k], point).dot(normals[k]))
      start.addScaledVector(normals[k], below * weights.getComponent(k))
    }
    point.toArray(this.floats, at)
    normal.normalize().toArray(this.floats, at + 3)
    start.toArray(this.floats, at + 6)
    this.floats[at + 9] = Number(shaded)
  }
}
