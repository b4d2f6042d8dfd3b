import { clipFault, NodeNames } from '../../animation/names.js'
import { weightsOf } from '../../animation/options.js'
import type { AnimationOptions } from '../../contracts/animation.js'
import type { ComponentDescriptions } from '../../contracts/descriptions.js'
import { describe } from '../../formats/describe.js'
import { suggest } from '../../formats/near-names.js'
import { slipAdvice } from '../../formats/slips.js'
import type { LevelNode } from '../../level/tree.js'
import type { ModelNames } from '../file-kind.js'
import { everyNode, isOpaque, namesOf, type NodeFault } from './nodes.js'

type ModelAt = (path: string) => ModelNames | undefined

/** As the level's reader gives them. */
interface ActorProps {
  model?: string
  clips?: string | string[] | Record<string, string>
  animation?: string | AnimationOptions
}

const NO_MODEL: ModelNames = { clips: [], nodes: [] }

function clipsNamedBy({ animation = {} }: ActorProps): Set<string> {
  const options = typeof animation === 'string' ? { clip: animation } : animation
  const { sync, events = [] } = options
  return new Set([
    ...weightsOf(options).map(([name]) => name),
    ...(typeof sync === 'object' ? sync : []),
    ...events.flatMap(({ clip }) => clip ?? []),
  ])
}

function checkClips(actor: LevelNode, model: ModelNames, modelAt: ModelAt): NodeFault[] {
  const props: ActorProps = actor.props
  const { clips = [] } = props
  const lists =
    typeof clips === 'string' || Array.isArray(clips)
      ? [clips].flat().map((path) => modelAt(path)?.clips)
      : [Object.keys(clips)]
  if (lists.includes(undefined)) return []
  const names = [...new Set([...lists.flatMap((list) => list!), ...model.clips])]
  return [...clipsNamedBy(props)].flatMap((name) => {
    const fault = clipFault(name, names)
    return fault ? [{ level: 'error', node: actor, fault }] : []
  })
}

/** The `<Attach>` elements whose nearest actor is the one that holds `nodes`. A game's own component may be an actor too. */
const socketsIn = (nodes: readonly LevelNode[], components?: ComponentDescriptions): LevelNode[] =>
  nodes
    .filter((node) => node.type !== 'Actor' && !isOpaque(node, components))
    .flatMap((node) => [...(node.type === 'Attach' ? [node] : []), ...socketsIn(node.children, components)])

function checkBones(actor: LevelNode, model: ModelNames, components?: ComponentDescriptions): NodeFault[] {
  return socketsIn(actor.children, components).flatMap((node): NodeFault[] => {
    const held = new Set(everyNode([node]))
    const others = everyNode(actor.children).filter((other) => !held.has(other))
    const known = new NodeNames<ModelNames['nodes'][number]>()
    for (const each of [...model.nodes, ...namesOf(others).map((name) => ({ name }))]) known.add(each.name, each)
    const bone = String(node.props.bone)
    if (known.find(bone)) return []
    const complete = !others.some((other) => isOpaque(other, components))
    const advice = complete ? suggest(bone, known.list()) : slipAdvice(bone, known.list())
    const fault = `bone ${describe(bone)}, but its <Actor> has no such bone. ${advice}`
    return advice ? [{ level: complete ? 'error' : 'warning', node, fault }] : []
  })
}

/** Finds clips and bones that a level's actors lack, matching names as a game does. */
export function checkAnimationNames(
  roots: readonly LevelNode[],
  modelAt: ModelAt,
  components?: ComponentDescriptions,
): NodeFault[] {
  return everyNode(roots).flatMap((node) => {
    if (node.type !== 'Actor' || isOpaque(node, components)) return []
    const { model: path }: ActorProps = node.props
    const model = path === undefined ? NO_MODEL : modelAt(path)
    // A model that could not be read has been reported.
    return model ? [...checkClips(node, model, modelAt), ...checkBones(node, model, components)] : []
  })
}
