import { Vector3 } from 'three'
import type { BodyProps } from '../../contracts/bodies.js'
import type { LookProps } from '../../render/look.js'
import { readSize } from '../../render/shapes.js'
import { readScale, type Transform } from '../../scene/placement.js'
import type { LevelNode } from '../tree.js'
import { isGroup } from './slices.js'

/** Fewer copies than this are cheaper as actors, which share their draw call with those of other levels. */
export const FEWEST = 8
/** An actor with any other prop may be found by the game, or needs something of its own. */
const PLAIN = new Set(
  'static position rotation scale model shape size material body castShadow receiveShadow'.split(' '),
)

export type SceneryProps = LookProps & BodyProps & Transform & { static?: boolean }

const factors = new Vector3()
const extents = new Vector3()

/** The scale of the copy that stands for an actor. A shape's size is part of it, but each proportion of capsule is a geometry of its own. */
export function scaleOf({ model, shape, scale = 1, size = 1 }: SceneryProps): Vector3 {
  readScale(scale, factors)
  if (model || shape === 'capsule') return factors
  readSize(size, extents)
  if (shape === 'plane') extents.y = 1
  return factors.multiply(extents)
}

/** Whether a copy can have its scale. Stretching would shear a model's turned parts, and an instance cannot be sheared. */
export function fitsCopy(props: SceneryProps): boolean {
  const { x, y, z } = scaleOf(props)
  return props.model ? x === y && y === z : x * y * z !== 0
}

/**
 * A text that is the same for scenery that looks alike, and undefined for any other node.
 * `still` takes every actor as static, for a format that cannot say which are.
 */
export function kindOf({ type, props, children }: LevelNode, still = false): string | undefined {
  if (type !== 'Actor' || !(still || props.static) || children.length > 0) return undefined
  for (const key in props) if (!PLAIN.has(key)) return undefined
  const { model, shape, size, material, body, castShadow, receiveShadow } = props as SceneryProps
  if (!(model || shape) || (typeof body === 'object' && body.kinematic)) return undefined
  if (!fitsCopy(props)) return undefined
  return JSON.stringify([model, shape, shape === 'capsule' && size, material, body, castShadow, receiveShadow])
}

/** Whether a node's children may be packed. A lightmap gives each actor texels of its own. */
export const holdsScenery = (node: LevelNode): boolean => isGroup(node) && node.type !== 'Lightmap'
