import type { LookProps } from '../../render/look.js'
import { PoseTable } from '../../render/pose-table.js'
import type { LevelNode } from '../tree.js'
import { setPose } from './pose-list.js'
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
  const total = nodes.reduce((sum, { alike }) => sum + 1 + (alike?.count ?? 0), 0)
  const count = Math.ceil(total / copiesPerSlice(shared))
  const edge = (pack: number): number => Math.floor((pack * total) / count)
  const [{ id, place }] = nodes
  const packs: LevelNode[] = []
  // The next pose is that of a node itself at -1, and then those of its folded siblings.
  let [node, next] = [0, -1]
  for (let pack = 0; pack < count; pack++) {
    const transforms = new PoseTable(edge(pack + 1) - edge(pack))
    for (let row = 0; row < transforms.count; row++) {
      const { props, alike } = nodes[node]
      if (next < 0) setPose(transforms, row, props)
      else alike!.copy(next, transforms, row)
      if (++next === (alike?.count ?? 0)) [node, next] = [node + 1, -1]
    }
    packs.push({
      id: pack > 0 ? `${id}+${pack}` : id,
      place,
      type: 'Actors',
      props: { ...shared, transforms },
      children: [],
    })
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
