import {
  BufferAttribute,
  BufferGeometry,
  Color,
  FrontSide,
  Vector2,
  Vector3,
  type MeshStandardMaterial,
  type Texture,
} from 'three'
import { MeshBVH, SAH } from 'three-mesh-bvh'
import { ALL_ROUND } from '../reach.js'
import type { Finish, Lamp, Picture, Soup } from './job.js'
import { cornerOf } from './layout.js'
import type { Piece, SurveyedLight } from './survey.js'

/** The albedo of a map that cannot be read. */
const UNKNOWN_MAP = 0.3
/** The least share of a slide's width over which its edge fades. */
const SLIDE_EDGE = 0.01

type Read = (texture: Texture) => Picture | null

/** Flattens three-mesh-bvh's tree into arrays that a worker can walk without the library. */
function plant(positions: Float32Array): Pick<Soup, 'boxes' | 'links' | 'order'> {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3))
  const boxes: number[] = []
  const links: number[] = []
  const path: number[] = []
  new MeshBVH(geometry, { strategy: SAH, targetLeafSize: 4 }).traverse((depth, isLeaf, box, offsetOrAxis, count) => {
    const node = (path[depth] = links.length / 2)
    // The second child comes later, and so has the last word.
    if (depth > 0) links[path[depth - 1] * 2] = node
    boxes.push(...(box as unknown as Float32Array))
    links.push(offsetOrAxis, isLeaf ? count : -1 - offsetOrAxis)
  })
  const order = Uint32Array.from({ length: positions.length / 9 }, (_, i) => geometry.index!.getX(i * 3) / 3)
  return { boxes: Float32Array.from(boxes), links: Int32Array.from(links), order }
}

/** `uvs` are those of the pieces that receive, in order. */
export function cookSoup(pieces: readonly Piece[], uvs: Float32Array, read: Read): Soup {
  const count = pieces.reduce((sum, { corners }) => sum + corners.length, 0)
  const positions = new Float32Array(count * 3)
  const mapUvs = new Float32Array(count * 2)
  const atlasUvs = new Float32Array(count * 2).fill(-1)
  const tints = new Float32Array(count)
  const finishOf = new Uint32Array(count / 3)
  const finishes: Finish[] = []
  const [point, uv, tint, painted] = [new Vector3(), new Vector2(), new Color(), new Color()]
  let [first, received] = [0, 0]
  for (const piece of pieces) {
    const { corners, geometry, casts, receives } = piece
    const {
      color,
      map,
      side,
      alphaTest = 0,
      metalness = 0,
      vertexColors,
    } = piece.material as Partial<MeshStandardMaterial>
    const picture = map ? read(map) : null
    const mapped = geometry.attributes[map?.channel ? `uv${map.channel}` : 'uv']
    const colors = vertexColors ? geometry.attributes.color : undefined
    const mirrored = piece.matrix.determinant() < 0
    if (map?.matrixAutoUpdate) map.updateMatrix()
    tint.set(color ?? 'white').multiplyScalar((1 - metalness) * (map && !picture ? UNKNOWN_MAP : 1))
    finishOf.fill(finishes.length, first / 3, (first + corners.length) / 3)
    finishes.push({ casts, twoSided: side !== FrontSide, alphaTest, picture })
    for (let corner = 0; corner < corners.length; corner++) {
      const to = first + (mirrored ? corner + 2 - 2 * (corner % 3) : corner)
      cornerOf(piece, corner, point).toArray(positions, to * 3)
      if (map && mapped)
        uv.set(mapped.getX(corners[corner]), mapped.getY(corners[corner]))
          .applyMatrix3(map.matrix)
          .toArray(mapUvs, to * 2)
      if (receives) uv.fromArray(uvs, received++ * 2).toArray(atlasUvs, to * 2)
      if (corner % 3 > 0) continue
      if (colors) painted.fromBufferAttribute(colors, corners[corner]).multiply(tint)
      ;(colors ? painted : tint).toArray(tints, first + corner)
    }
    first += corners.length
  }
  const edges = positions.map((value, i) => (i % 9 < 3 ? value : value - positions[i - (i % 9) + (i % 3)]))
  return { ...plant(positions), edges, mapUvs, atlasUvs, tints, finishOf, finishes }
}

export function lampOf({ light, intensity, bounceOnly }: SurveyedLight, read: Read): Lamp {
  const { position, direction, radius, decay, angle, penumbra, projection } = light.source
  const { r, g, b } = light.color.clone().multiplyScalar(intensity)
  return {
    sun: light.kind === 'sun',
    bounceOnly,
    position: position.toArray(),
    direction: direction.toArray(),
    glow: [r, g, b],
    range: radius,
    decay,
    cone: angle === ALL_ROUND ? null : [Math.cos(angle), Math.cos(angle * (1 - penumbra))],
    slide: projection && {
      right: new Vector3(projection.zoomX, 0, 0).applyQuaternion(projection.rotation).toArray(),
      up: new Vector3(0, projection.zoomY, 0).applyQuaternion(projection.rotation).toArray(),
      penumbra: Math.max(SLIDE_EDGE, projection.penumbra),
      picture: read(projection.texture!),
    },
  }
}
