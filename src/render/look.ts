import { Vector3, type BufferGeometry, type Material } from 'three'
import { describe } from '../formats/describe.js'
import { hint } from '../formats/hint.js'
import { isPoint, type Point } from '../math/point.js'
import type { Report } from '../scene/prop-rules.js'
import { isMaterial, readDescription, type MaterialDescription } from './material-description.js'
import { readSize, SHAPES, type Shape } from './shapes.js'

/** What an actor draws. */
export interface LookProps {
  /** The URL of a glTF, GLB, FBX, DirectX .x or OBJ file. */
  model?: string
  /** A built-in shape, centred on the actor. A plane lies flat. */
  shape?: Shape
  /** The shape's full extents in metres: one number for all, or three. Default `[1, 1, 1]`. */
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

/** Checked props, with a key that differs whenever what they draw does. */
export interface Look {
  readonly key: string
  readonly source: { model: string } | { geometry: BufferGeometry } | { shape: Shape; size: Vector3 } | 'broken' | null
  readonly material: Material | { key: string; description: MaterialDescription } | undefined
  readonly castShadow: boolean
  readonly receiveShadow: boolean
}

function readSource({ model, shape, size = 1, geometry }: LookProps, report: Report): [Look['source'], string] {
  const broken = (fault: string): [Look['source'], string] => {
    report(fault)
    return ['broken', 'broken']
  }
  if (Number(!!model) + Number(!!shape) + Number(!!geometry) > 1)
    report('more than one of model, shape and geometry. Keep one.')
  if (model)
    return typeof model === 'string' ? [{ model }, `model ${model}`] : broken(`model ${describe(model)}. Give a URL.`)
  if (geometry) {
    if (!geometry.isBufferGeometry) return broken(`geometry ${describe(geometry)}. Give a BufferGeometry.`)
    return [{ geometry }, `geometry ${geometry.id}`]
  }
  if (!shape) return [null, '']
  if (!SHAPES.includes(shape)) return broken(`shape ${describe(shape)}. ${hint(String(shape), SHAPES)}`)
  const extents = typeof size === 'number' || (typeof size === 'object' && size) ? readSize(size) : new Vector3(NaN)
  if (!isPoint(extents) || Math.min(extents.x, extents.y, extents.z) < 0) {
    return broken(`size ${describe(size)}. Give one length or three, in metres, none negative.`)
  }
  return [{ shape, size: extents }, `${shape} ${extents.x} ${extents.y} ${extents.z}`]
}

function readMaterial(material: LookProps['material'], report: Report): Look['material'] {
  if (material === undefined || material === null) return undefined
  if (isMaterial(material)) return material
  if (typeof material === 'object' && !Array.isArray(material)) return readDescription(material, report)
  report(`material ${describe(material)}. Give a Material, or a description such as { color: "red" }.`)
  return undefined
}

export function readLook(props: LookProps, report: Report): Look {
  const { castShadow = true, receiveShadow = true } = props
  const [source, sourceKey] = readSource(props, report)
  const material = readMaterial(props.material, report)
  const materialKey = isMaterial(material) ? material.uuid : material?.key
  return {
    key: `${sourceKey}|${materialKey}|${castShadow}|${receiveShadow}`,
    source,
    material,
    castShadow,
    receiveShadow,
  }
}
