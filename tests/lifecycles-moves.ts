import { createRandom } from 'footlight/core'

/** A tree is plain data: `{ id, key, type, props, children }`. */
export const emptyTree = () => ({ id: 0, key: 0, type: 'Root', props: {}, children: [] })

/** Each node, with its ancestors from the root down. */
export const walk = (node, above = []) => [
  [node, above],
  ...node.children.flatMap((child) => walk(child, [...above, node])),
]

export const isDynamic = ({ type, props }) =>
  type.startsWith('Actor') && ['box', 'hull'].includes(props.body) && !props.static

const LEAVES = ['Sound', 'Joint', 'Player', 'Cinematic', 'TopDown', 'ThirdPerson']
const isGround = ({ type }) => type === 'NavGraph' || type === 'NavMesh'

/** Whether the manual allows a node there. */
function fits([{ type, children }, above]) {
  if (LEAVES.includes(type)) return children.length === 0
  // A floor that has tumbled over is none.
  if (type === 'NavMesh') return !above.some((node) => isDynamic(node) || node.type === 'Attach')
  const holder = above.findLast((node) => node.type !== 'Suspense')
  if (type === 'Attach') return holder.type === 'Actor' && holder.props.look === 'guard'
  return type !== 'NavAgent' || above.some(isGround)
}

/** The tree after a move, or the same tree if the move does not suit it. */
export function moved(before, [verb, id, ...rest]) {
  const tree = structuredClone(before)
  const find = (wanted) => walk(tree).find(([node]) => node.id === wanted) ?? []
  const [node, above] = find(id)
  if (!node) return before
  if (verb === 'add') node.children.splice(rest[0], 0, structuredClone(rest[1]))
  else if (verb === 'reverse') node.children.reverse()
  else if (verb === 'key') node.key += 1000
  else if (verb === 'set') {
    // A body stays where it fell until its props say otherwise.
    if (isDynamic(node)) node.props.nudge = (node.props.nudge ?? 0) + 1
    Object.assign(node.props, rest[0])
  } else {
    if (id === 0) return before
    above.at(-1).children = above.at(-1).children.filter((child) => child !== node)
    const [parent] = find(rest[0])
    if (verb === 'move' && !parent) return before
    if (verb === 'move') parent.children.splice(rest[1], 0, node)
  }
  const all = walk(tree)
  for (const [each] of all) if (each.props.animation) each.animated = true
  return all.every(fits) && all.filter(([{ type }]) => type === 'Player').length < 2 ? tree : before
}

const PLACED = ['position', 'turn', 'scale', 'visible', 'tag']
const DRAWN = [...PLACED, 'look', 'color', 'static', 'body', 'dies']
const PROPS = {
  Actor: [...DRAWN, 'animation', 'batch', 'reflect', 'painted'],
  Actors: [...DRAWN, 'count'],
  Light: [...PLACED, 'shadow'],
  Emitter: [...PLACED, 'preset'],
  Sound: [...PLACED, 'loop', 'dies'],
  Trigger: [...PLACED, 'dies'],
  Joint: ['joint', 'from', 'to'],
  Cinematic: ['active', 'dies'],
  TopDown: ['active'],
  ThirdPerson: ['active'],
  NavGraph: ['position'],
  NavMesh: [],
  NavAgent: ['visible', 'tag', 'speed'],
  Player: ['speed'],
  Attach: ['bone'],
  Group: ['position', 'turn', 'scale', 'visible'],
  Mover: [],
  Suspense: ['pending'],
}
const COMMON = ['Actor', 'Actor', 'Actor', 'Actor', 'Actors', 'Attach', 'NavAgent', 'Suspense', 'Suspense', 'Group']
const TYPES = [...Object.keys(PROPS), ...COMMON, ...COMMON]

/** Rounds of `[when, move]`. A move comes `between` ticks, in a `tick`, in a `rush` that waits for no file, or `with` the next. */
export function scriptOf(seed, rounds = 8) {
  const random = createRandom(seed)
  const below = (count) => Math.floor(random() * count)
  const pick = (...list) => list[below(list.length)]
  let tree = emptyTree()
  let ids = 0
  const some = (test) => pick(...walk(tree).filter(([node]) => test(node)))?.[0] ?? tree
  const values = {
    position: () => [below(9) / 2 - 2, below(5) / 2, below(9) / 2 - 2],
    turn: () => pick(0, 0, 0.5, 2),
    scale: () => pick(1, 1, 1, 0.5, 2, [1, 2, 1], [-1, 1, 1]),
    visible: () => random() < 0.8,
    tag: () => pick('a', 'b', null),
    look: () => pick('box', 'box', 'sphere', 'capsule', 'guard', 'guard', 'lantern'),
    color: () => pick('white', 'blue'),
    static: () => random() < 0.5,
    body: () => pick(null, null, 'box', 'box', 'hull', 'world', 'kinematic'),
    dies: () => random() < 0.3,
    animation: () => pick(null, null, null, 'Walk', 'Attack'),
    batch: () => random() < 0.8,
    reflect: () => random() < 0.1,
    painted: () => random() < 0.3,
    count: () => pick(0, 1, 3, 5),
    shadow: () => random() < 0.6,
    preset: () => pick('fire', 'sparks'),
    loop: () => random() < 0.5,
    joint: () => pick('fixed', 'hinge', 'ball', 'rope', 'spring'),
    from: () => some(isDynamic).id,
    to: () => some(({ type, props }) => type === 'Actor' && props.body).id,
    active: () => random() < 0.7,
    speed: () => pick(2, 5),
    bone: () => pick('Head', 'LeftHand'),
    pending: () => random() < 0.5,
  }
  const propsOf = (names) => Object.fromEntries(names.map((name) => [name, values[name]()]))
  const add = () => {
    const type = pick(...TYPES)
    const home = { Attach: ({ props }) => props.look === 'guard' || props.pending === false, NavAgent: isGround }[type]
    const parent = some(home ?? (random() < 0.3 ? (node) => ['Suspense', 'Attach'].includes(node.type) : () => true))
    const props = { ...propsOf(PROPS[type]), ...(type === 'Suspense' && { pending: random() < 0.2 }) }
    return ['add', parent.id, below(3), { id: ++ids, key: ids, type, props, children: [] }]
  }
  const any = () => some(({ id }) => id > 0)
  const set = () => {
    const { id, type } = any()
    return ['set', id, propsOf((PROPS[type] ?? []).filter(() => random() < 0.35))]
  }
  const toggle = () => {
    const { id, props } = some(({ type }) => type === 'Suspense')
    return id ? ['set', id, { pending: !props.pending }] : add()
  }
  const others = [
    () => ['remove', any().id],
    () => ['reverse', some(({ children }) => children.length > 1).id],
    () => ['key', any().id],
    () => ['move', any().id, some(() => true).id, below(3)],
  ]
  const next = (make, when) => {
    const move = make()
    tree = moved(tree, move)
    return [when, move]
  }
  const later = () =>
    next(pick(add, add, set, set, set, set, toggle, toggle, ...others), pick('between', 'tick', 'rush', 'with'))
  const resumed = () =>
    walk(tree).flatMap(([{ id, props }]) =>
      props.pending ? [next(() => ['set', id, { pending: false }], 'with')] : [],
    )
  const round = (_, i) => [...Array.from({ length: 2 + below(12) }, later), ...(i % 2 ? resumed() : [])]
  return [Array.from({ length: 16 }, () => next(add, 'with')), ...Array.from({ length: rounds }, round)]
}
