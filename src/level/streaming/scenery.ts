import type { LookProps } from '../../render/look.js'
import type { LevelNode } from '../tree.js'
import { PoseList } from './pose-list.js'
import type { FoldedNode } from './scenery-folder.js'
import { FEWEST, holdsScenery, kindOf, type SceneryProps } from './scenery-kinds.js'
import { copiesPerSlice } from './slices.js'

interface Kind {
  /** The props that its actors have in common. */
  readonly shared: SceneryProps
  readonly nodes: FoldedNode[]
  /** What takes their place, if they are packed. */
  packs?: LevelNode[]
}

function sharedOf(props: SceneryProps): SceneryProps {
  const { position: _position, rotation: _rotation, scale: _scale, size = 1, ...shared } = props
  return !shared.model && shared.shape === 'capsule' ? { ...shared, size } : shared
}

function* packsOf({ shared, nodes }: Kind): Generator<void, LevelNode[]> {
  const poses = new PoseList()
  for (const { props, alike } of nodes) {
    poses.add(props)
    if (alike) poses.append(alike)
    yield
  }
  const [{ id, place }] = nodes
  const count = Math.ceil(poses.count / copiesPerSlice(shared))
  const edge = (pack: number): number => Math.floor((pack * poses.count) / count)
  const packs: LevelNode[] = []
  for (let pack = 0; pack < count; pack++) {
    const props = { ...shared, transforms: poses.slice(edge(pack), edge(pack + 1)) }
    packs.push({ id: pack > 0 ? `${id}+${pack}` : id, place, type: 'Actors', props, children: [] })
    yield
  }
  return packs
}

/**
 * Turns siblings that are scenery, and look alike, into `<Actors>`. As elements they would be 7 KB each, all of which
 * the garbage collector copies twice while play waits. `batchable` says whether every mesh of a look can be an instance.
 * Returns nothing if it refuses a look that was folded, whose nodes are not in this tree.
 */
export function* packScenery(
  nodes: readonly LevelNode[],
  batchable: (look: LookProps) => boolean,
  still = false,
): Generator<void, LevelNode[] | undefined> {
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
    } else if (node.children.length > 0 && holdsScenery(node)) {
      const children = yield* packScenery(node.children, batchable, still)
      if (!children) return undefined
      sorted.push({ ...node, children })
    } else sorted.push(node)
  }
  for (const kind of kinds.values()) {
    if (kind.nodes.length >= FEWEST && batchable(kind.shared)) kind.packs = yield* packsOf(kind)
    else if (kind.nodes.some(({ alike }) => alike)) return undefined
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
