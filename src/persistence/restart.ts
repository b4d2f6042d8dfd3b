import { SavedState } from '../contracts/saved.js'
import type { Engine } from '../kernel/engine.js'
import { restoreStreams } from '../kernel/saved-streams.js'
import { Census } from '../scene/census.js'
import { SavedValues } from '../scene/saved-values.js'
import { Stage } from '../scene/stage.js'
import { jumpTo } from './jump-to.js'

/** Unmounts the scene, puts all that outlives it back as it began, and mounts it again. */
export async function restart(engine: Engine): Promise<void> {
  const { host, streams, journal } = engine
  const { seed, camera, position, quaternion, mount } = host.beginning!
  jumpTo(engine, 0)
  engine.resume()
  engine.ready = engine.arrived = false
  // Nothing is freed between these commits, so files that the new scene also uses only change hands.
  host.commit(() => mount(false))
  journal.waiting.length = 0
  streams.seed = seed
  restoreStreams(streams, '', {})
  engine.system(SavedValues).restore('', {})
  const census = new Census(engine)
  for (const part of engine.system(SavedState).parts) part.restore?.(undefined, census)
  camera.position.copy(position)
  camera.quaternion.copy(quaternion)
  engine.system(Stage).cameraMotion.snap()
  host.commit(() => mount(true))
  await engine.loaded()
}
