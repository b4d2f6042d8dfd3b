import { is, type Shape } from '../formats/shape.js'
import type { Engine } from '../kernel/engine.js'
import { SavedState, type SavedAspect, type ScopeState } from '../contracts/saved.js'
import { restoreStreams, saveStreams } from '../kernel/saved-streams.js'
import { SavedValues } from '../scene/saved-values.js'
import { isWithinScope } from '../kernel/scopes.js'
import { AbsentLevels } from './absent-levels.js'
import { BeforeRestore } from './before-restore.js'
import { Census } from './census.js'
import { readVisibility, writeVisibility } from './own-visibility.js'
import { restorePose, savedPose, savePose } from './saved-pose.js'
import { putInState, savedTask, saveTask, type SavedTask } from './saved-tasks.js'

interface Step {
  order?: number
  run: () => void
}

const isWord = (word: unknown): boolean => word === ((word as number) | 0) || word === (word as number) >>> 0
const stream = is.where<number[]>(
  '4 whole numbers of 32 bits',
  (words) => Array.isArray(words) && words.length === 4 && words.every((word) => Number.isFinite(word) && isWord(word)),
)

/** The shape of a scope's state, with the aspects that are registered when it is used. */
export function scopeShape(engine: Engine): Shape<ScopeState> {
  return (value, place) => {
    const aspects = [...engine.system(SavedState).aspects, ...engine.system(SavedState).holdings]
    const added = is.object(
      Object.fromEntries(aspects.flatMap(({ key, shape }) => (shape ? [[key, is.optional(shape)]] : []))),
    )
    const actor: Shape<Record<string, unknown>> = (state, at) => added(savedTask(savedPose(state, at), at), at)
    const fields = { state: is.record(is.anything), random: is.record(stream), actors: is.record(actor) }
    return is.object(fields)(value, place)
  }
}

const within = <T>(table: Map<string, T>, scope: string): [string, T][] =>
  [...table].filter(([id]) => isWithinScope(id, scope))

const lacks = ({ nodes, others, tasks }: Census, id: string): boolean =>
  !nodes.has(id) && !others.has(id) && !tasks.has(id)

/** The state of a level and of those inside it. It changes nothing. */
export function captureScope(engine: Engine, scope: string, census = new Census(engine)): ScopeState {
  const { holdings } = engine.system(SavedState)
  const aspects = [...engine.system(SavedState).aspects]
  const actors: [string, Record<string, unknown>][] = []
  for (const [id, node] of within(census.nodes, scope)) {
    const state: Record<string, unknown> = node.posedByOthers ? {} : savePose(node, node.placement)
    if (!readVisibility(node)) state.visible = false
    for (const aspect of aspects) {
      const kept = aspect.save(node, census)
      if (kept !== undefined) state[aspect.key] = kept
    }
    if (Object.keys(state).length > 0) actors.push([id, state])
  }
  for (const [id, held] of within(census.others, scope)) {
    const kept = [...holdings].flatMap((holding) => {
      const state = held instanceof holding.type ? holding.save?.(held, census) : undefined
      return state === undefined ? [] : [[holding.key, state] as const]
    })
    if (kept.length > 0) actors.push([id, Object.fromEntries(kept)])
  }
  for (const [id, task] of within(census.tasks, scope)) {
    const kept = saveTask(task)
    if (kept) actors.push([id, kept])
  }
  const absent = engine.system(AbsentLevels)
  for (const [id, state] of absent.keptIn(scope)) if (lacks(census, id) || absent.owes(id)) actors.push([id, state])
  return {
    state: engine.system(SavedValues).save(scope),
    random: { ...saveStreams(engine.streams, scope), ...absent.owedStreamsIn(scope) },
    actors: Object.fromEntries(actors),
  }
}

/** Call it before a level mounts: its components then begin with their `useSaved` state, and spawn what they had. */
export function prepareScope(engine: Engine, scope: string, saved: Pick<ScopeState, 'state'>): void {
  engine.system(SavedValues).restore(scope, saved.state)
}

/** Call it once a level has mounted and loaded. `others` are restored among the aspects, in order. */
export function restoreScope(
  engine: Engine,
  scope: string,
  saved: ScopeState,
  census = new Census(engine),
  others: readonly Step[] = [],
): void {
  restoreActors(engine, scope, saved.actors, census, others)
  restoreStreams(engine.streams, scope, saved.random)
  const unused = Object.entries(saved.actors).filter(([id]) => lacks(census, id))
  const absent = engine.system(AbsentLevels)
  absent.keep(scope, Object.fromEntries(unused), (actors) => restoreLate(engine, actors))
  absent.keepStreams(scope, saved.random)
}

/** Restores only the actors that are listed, since the rest have played on. Returns those that are still not there. */
function restoreLate(engine: Engine, actors: ScopeState['actors']): string[] {
  const census = new Census(engine)
  for (const table of [census.nodes, census.others, census.tasks])
    for (const id of table.keys()) if (!Object.hasOwn(actors, id)) table.delete(id)
  restoreActors(engine, '', actors, census)
  return Object.keys(actors).filter((id) => lacks(census, id))
}

function restoreActors(
  engine: Engine,
  scope: string,
  actors: ScopeState['actors'],
  census: Census,
  others: readonly Step[] = [],
): void {
  for (const [id, task] of within(census.tasks, scope)) {
    const state = (actors[id] as SavedTask | undefined)?.task
    if (state) putInState(task, state)
  }
  engine.system(BeforeRestore).emit()
  const nodes = within(census.nodes, scope).map(([id, node]) => ({
    node,
    state: Object.hasOwn(actors, id) ? actors[id] : {},
  }))
  for (const { node, state } of nodes) {
    writeVisibility(node, state.visible !== false)
    if (node.posedByOthers) continue
    if (!restorePose(node, state, node.placement) && node.static) continue
    node.snap()
    node.watcher?.moved(undefined, true)
  }
  const step = (aspect: SavedAspect): Step => ({
    order: aspect.order,
    run: () => nodes.forEach(({ node, state }) => aspect.restore(node, state[aspect.key], census)),
  })
  const { aspects, holdings } = engine.system(SavedState)
  const held = [...holdings].map((holding) => ({
    order: holding.order,
    run: () => {
      for (const [id, thing] of within(census.others, scope)) {
        if (thing instanceof holding.type) holding.restore?.(thing, actors[id]?.[holding.key], census)
      }
    },
  }))
  const steps = [...[...aspects].map(step), ...held, ...others]
  for (const { run } of steps.toSorted((a, b) => (a.order ?? 0) - (b.order ?? 0))) run()
}
