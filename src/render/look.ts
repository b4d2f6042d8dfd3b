import { Vector3, type BufferGeometry, type Material } from 'three'
import { describe } from '../formats/describe.js'
import { DEVELOPMENT } from '../formats/development.js'
import { hint } from '../formats/hint.js'
import { isPoint, type Point } from '../math/point.js'
import type { Report } from '../scene/prop-rules.js'
import { Described, isMaterial, type MaterialDescription } from './material-description.js'
import { readSize, SHAPES, type Shape } from './shapes.js'

/** What an actor draws. */
export interface LookProps {
  /** The URL of a glTF, GLB, FBX, DirectX .x or OBJ file. */
  model?: string
  /** A built-in shape, centred on the actor. A plane lies flat. */
  shape?: Shape
  /** The shape's full extents in metres: one number for all, or three. A plane also takes two: its width and depth. Default `[1, 1, 1]`. */
  size?: Point | number
  /** A three geometry. It stays yours to dispose. */
  geometry?: BufferGeometry
  /** Any three Material, or a description such as `{ color, map, normalMap, specularMap, tiling }`. On a model it replaces the model's own, unless it is a description with no `color` or `map`, which adjusts them. */
  material?: Material | MaterialDescription
  /** Whether it casts shadows. Default true. */
  castShadow?: boolean
  /** Whether shadows fall on it. Default true. */
  receiveShadow?: boolean
  /** Called each time that what it draws has loaded, or failed. Things that measure it, such as drei's `Center`, must wait for this. */
  onLoad?: () => void
}

/**
 * Checked props, with a key that differs whenever what they draw does. It has at most one of `model`, `geometry` and `shape`.
 * V8 would learn to make a literal among its old objects, where each render would leave one until a full collection.
 */
export class Look {
  readonly key: string
  model: string | undefined
  geometry: BufferGeometry | undefined
  shape: Shape | undefined
  size: Vector3 | undefined
  /** Whether the props ask for something that cannot be drawn. */
  readonly broken: boolean
  readonly material: Material | Described | undefined
  readonly castShadow: boolean
  readonly receiveShadow: boolean

  constructor(props: LookProps, report: Report) {
    const { castShadow = true, receiveShadow = true } = props
    if (Number(!!props.model) + Number(!!props.shape) + Number(!!props.geometry) > 1)
      report('more than one of model, shape and geometry. Keep one.')
    const fault = this.readSource(props)
    if (fault) report(fault)
    if (DEVELOPMENT && this.shape && this.shape !== 'plane' && Array.isArray(props.size) && props.size.length === 2)
      report(`size ${describe(props.size)}. Give one length or three: only a plane takes two.`)
    const material = (this.material = readMaterial(props.material, report))
    this.broken = !!fault
    this.castShadow = castShadow
    this.receiveShadow = receiveShadow
    this.key = [
      this.broken,
      this.model,
      this.geometry?.id,
      this.shape,
      this.size?.toArray(),
      isMaterial(material) ? material.uuid : material?.key,
      castShadow,
      receiveShadow,
    ].join('|')
  }

  /** Returns what is wrong with it, if anything is. */
  private readSource({ model, shape, size = 1, geometry }: LookProps): string | undefined {
    if (model) {
      if (typeof model !== 'string') return `model ${describe(model)}. Give a URL.`
      this.model = model
    } else if (geometry) {
      if (!geometry.isBufferGeometry) return `geometry ${describe(geometry)}. Give a BufferGeometry.`
      this.geometry = geometry
    } else if (shape) {
      if (!SHAPES.includes(shape)) return `shape ${describe(shape)}. ${hint(String(shape), SHAPES)}`
      const extents = typeof size === 'number' || (typeof size === 'object' && size) ? readSize(size) : new Vector3(NaN)
      if (!isPoint(extents) || Math.min(extents.x, extents.y, extents.z) < 0)
        return `size ${describe(size)}. Give one length or three, in metres, none negative.`
      this.shape = shape
      this.size = extents
    }
    return undefined
  }
}

function readMaterial(material: LookProps['material'], report: Report): Look['material'] {
  if (material === undefined || material === null) return undefined
  if (isMaterial(material)) return material
  if (typeof material === 'object' && !Array.isArray(material)) return new Described(material, report)
  report(`material ${describe(material)}. Give a Material, or a description such as { color: "red" }.`)
  return undefined
}
