import { BAKE_WATCHER } from '../../src/contracts/bake-watcher.js'
import type { LightmapObject } from '../../src/lighting/lightmap/lightmap-node.js'
import type { NavMeshObject } from '../../src/navigation/mesh/navmesh-node.js'
import { BAKED, type LiveLevel } from './live-level.js'
import type { View } from './view.js'

/** A comparison reads the whole level, so it waits until there has been no edit for this many milliseconds. */
const REST = 200

/** Tells the session what the level's own bakes find, until the result is called. Those of an inner level are logged. */
export function hearBakes({ engine, session, index }: LiveLevel): () => void {
  return engine.systems.provide(BAKE_WATCHER, (object, outdated) => {
    const node = session.node(index.idOf(object))
    if (node?.type !== object.component) return false
    session.setOutdated(node.id, outdated)
    return true
  })
}

/** Has each bake compared with the level after an edit or a game, until the result is called. */
export function watchBakes(view: View): () => void {
  const { engine, session, live } = view
  let seen = session.state
  let owed = false
  let timer: ReturnType<typeof setTimeout> | undefined
  const compareAll = async (): Promise<void> => {
    const baked = live.ofType(...BAKED)
    if (baked.length === 0) return
    await engine.loaded()
    if (!owed || session.inGesture || engine.disposed) return
    owed = false
    view.settle()
    for (const { node } of baked)
      (live.index.objectsOf(node.id) as Partial<LightmapObject | NavMeshObject>[])[0]?.compare?.()
    view.pacing.invalidate()
  }
  const fail = (error: unknown): void => engine.log.error('Could not compare the level with its bakes', error)
  const stop = session.subscribe(() => {
    const { tree, playing } = session.state
    // A bake is compared as it loads, so opening the level needs no more.
    owed ||= seen.status !== 'loading' && (tree !== seen.tree || (seen.playing && !playing))
    seen = session.state
    clearTimeout(timer)
    if (owed && !session.inGesture) timer = setTimeout(() => void compareAll().catch(fail), REST)
  })
  return () => {
    owed = false
    clearTimeout(timer)
    stop()
  }
}
