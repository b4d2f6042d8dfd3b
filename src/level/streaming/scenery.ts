import { Vector3 } from 'three'
import type { BodyProps } from '../../contracts/bodies.js'
import type { LookProps } from '../../render/look.js'
import { PoseTable } from '../../render/pose-table.js'
import { readSize } from '../../render/shapes.js'
import { readScale, type Transform } from '../../scene/placement.js'
import type { LevelNode } from '../tree.js'
import { copiesPerSlice, isGroup } from './slices.js'

/** Fewer copies than this are cheaper as actors, which share their draw call with those of other levels. */
const FEWEST = 8
/** An actor with any other prop may be found by the game, or needs something of its own. */
const PLAIN = new Set(
  'static position rotation scale model shape size material body castShadow receiveShadow'.split(' '),
)

type Props = LookProps & BodyProps & Transform & { static?: boolean }

interface Kind {
  /** The props that its actors have in common. */
  readonly shared: Props
  readonly nodes: LevelNode[]
  /** What takes their place, if they are packed. */
  packs?: LevelNode[]
}

const factors = new Vector3()

/** The scale of the copy that stands for an actor. A shape's size is part of it, but each proportion of capsule is a geometry of its own. */
function scaleOf({ model, shape, scale = 1, size = 1 }: Props): Vector3 {
  readScale(scale, factors)
  if (model || shape === 'capsule') return factors
  const extents = readSize(size)
  if (shape === 'plane') extents.y = 1
  return factors.multiply(extents)
}

/** A text that is the same for scenery that looks alike, and undefined for any other node. */
function kindOf({ type, props, children }: LevelNode, still: boolean): string | undefined {
  if (type !== 'Actor' || !(still || props.static) || children.length > 0) return undefined
  for (const key in props) if (!PLAIN.has(key)) return undefined
  const { model, shape, size, material, body, castShadow, receiveShadow } = props as Props
  if (!(model || shape) || (typeof body === 'object' && body.kinematic)) return undefined
  const { x, y, z } = scaleOf(props)
  // Stretching would shear a model's turned parts, and an instance cannot be sheared.
  if (model ? x !== y || y !== z : x * y * z === 0) return undefined
  return JSON.stringify([model, shape, shape === 'capsule' && size, material, body, castShadow, receiveShadow])
}

function sharedOf({ position: _position, rotation: _rotation, scale: _scale, size = 1, ...shared }: Props): Props {
  return !shared.model && shared.shape === 'capsule' ? { ...shared, size } : shared
}

function* packsOf({ shared, nodes }: Kind): Generator<LevelNode> {
  const count = Math.ceil(nodes.length / copiesPerSlice(shared))
  for (let pack = 0; pack < count; pack++) {
    const [from, to] = [pack, pack + 1].map((edge) => Math.floor((edge * nodes.length) / count))
    const { id, place } = nodes[from]
    const table = new PoseTable(to - from)
    for (let at = from; at < to; at++) {
      const props: Props = nodes[at].props
      table.set(at - from, { position: props.position, rotation: props.rotation, scale: scaleOf(props) }, false)
    }
    yield { id, place, type: 'Actors', props: { ...shared, transforms: table }, children: [] }
  }
}

/**
 * Turns siblings that are scenery, and look alike, into `<Actors>`. As elements they would be 7 KB each, all of which
 * the garbage collector copies twice while play waits. `batchable` says whether every mesh of a look can be an instance.
 * `still` takes every actor as static, for a format that cannot say which are.
 */
export function* packScenery(
  nodes: readonly LevelNode[],
  batchable: (look: LookProps) => boolean,
  still = false,
): Generator<void, LevelNode[]> {
  const kinds = new Map<string, Kind>()
  /** For each node, itself or the kind of scenery that it is. */
  const sorted: (LevelNode | Kind)[] = []
  for (const node of nodes) {
    yield
    const key = kindOf(node, still)
    if (key !== undefined) {
      const kind = kinds.get(key) ?? { shared: sharedOf(node.props), nodes: [] }
      kinds.set(key, kind)
      kind.nodes.push(node)
      sorted.push(kind)
    } else {
      // A lightmap gives each actor texels of its own.
      const inside = node.children.length > 0 && isGroup(node) && node.type !== 'Lightmap'
      sorted.push(inside ? { ...node, children: yield* packScenery(node.children, batchable, still) } : node)
    }
  }
  for (const kind of kinds.values()) {
    if (kind.nodes.length < FEWEST || !batchable(kind.shared)) continue
    kind.packs = []
    for (const pack of packsOf(kind)) {
      kind.packs.push(pack)
      yield
    }
  }
  const packed: LevelNode[] = []
  for (let i = 0; i < nodes.length; i++) {
    const each = sorted[i]
    if ('type' in each) packed.push(each)
    else if (!each.packs) packed.push(nodes[i])
    else if (each.nodes[0] === nodes[i]) packed.push(...each.packs)
  }
  return packed
}
