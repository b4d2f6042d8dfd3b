import type { BodyProps } from '../../contracts/bodies.js'
import type { LevelNode } from '../tree.js'

/** How many nodes are mounted in one commit. It is a count and not a time, so that a playback cuts a level as the game did. */
const SLICE = 12
/** Bodies that move come in larger slices, since those that lean or hang on each other should begin together. */
const MOVING_SLICE = 64
/** The copies in an `<Actors>` that cost as much as a slice: without bodies, and with those that need no vertices read. */
const BARE_COPIES = 256
const SOLID_COPIES = 48

/** Some nodes that are mounted together, or a large group whose children come a few at a time, up to the slice before `end`. */
export type Slice =
  | { readonly index: number; readonly nodes: LevelNode[] }
  | { readonly index: number; readonly group: LevelNode; readonly inner: Slice[]; readonly end: number }

export interface Slicing {
  readonly slices: Slice[]
  /** Every `index` is below this. */
  readonly count: number
  /** The indices of the slices with something in them that may draw, and is no actor. */
  readonly drawing: ReadonlySet<number>
}

const shapeOf = ({ body }: BodyProps): unknown => (typeof body === 'object' ? body.shape : body)

/** Whether a node's body, if it has one, stays where it is put. */
export const isFixed = (props: BodyProps & { static?: boolean }): boolean =>
  !!props.static || shapeOf(props) === 'world'

export function copiesPerSlice(props: BodyProps): number {
  if (!props.body) return BARE_COPIES
  const shape = shapeOf(props)
  return shape && shape !== 'hull' && shape !== 'world' ? SOLID_COPIES : SLICE
}

/** A list of transforms, or a table of them. */
type Counted = Partial<Record<'length' | 'count', number>>

function weigh({ type, props, children }: LevelNode): number {
  const { length = 0, count: copies = length } = ((type === 'Actors' && props.transforms) || {}) as Counted
  return children.reduce((sum, child) => sum + weigh(child), Math.ceil((SLICE * copies) / copiesPerSlice(props)) || 1)
}

const moves = ({ type, props, children }: LevelNode): boolean =>
  type === 'Joint' || type === 'NavAgent' || (!!props.body && !isFixed(props)) || children.some(moves)

const ACTOR_LIKE = ['Actor', 'Actors', 'Light', 'Joint', 'NavAgent']

const mayDraw = ({ type, children }: LevelNode): boolean => !ACTOR_LIKE.includes(type) || children.some(mayDraw)

/** Whether it measures its children together, and so has to be told to wait for the rest. */
export const measures = ({ type }: LevelNode): boolean => type === 'Lightmap' || type === 'NavMesh'

/** A body is sized from its children as it mounts, and a game's own component may be too. */
export const isGroup = (node: LevelNode): boolean =>
  node.type === 'Actor' ? !node.props.body : measures(node) || node.type === 'Physics'

/** Cuts a level up for mounting. What moves comes last and leaves first, so that its floor is always there. */
export function* slice(roots: readonly LevelNode[]): Generator<void, Slicing> {
  let count = 0
  const drawing = new Set<number>()
  function* cut(nodes: readonly LevelNode[]): Generator<void, Slice[]> {
    const slices: Slice[] = []
    for (const moving of [false, true]) {
      const most = moving ? MOVING_SLICE : SLICE
      let open: LevelNode[] = []
      let room = 0
      for (const node of nodes) {
        if (moves(node) !== moving) continue
        const weight = weigh(node)
        if (weight > most && isGroup(node)) {
          slices.push({ index: count, group: node, inner: yield* cut(node.children), end: count })
          room = 0
          continue
        }
        if (weight > room) {
          slices.push({ index: count++, nodes: (open = []) })
          room = most
          yield
        }
        open.push(node)
        if (mayDraw(node)) drawing.add(count - 1)
        room -= weight
      }
    }
    return slices
  }
  const slices = yield* cut(roots)
  return { slices, count: Math.max(count, 1), drawing }
}
