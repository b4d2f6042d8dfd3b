import type { EditSession } from '../../src/editing/session.js'
import type { LevelNode } from '../../src/level/tree.js'

/** They take a seed from their name and place, or a start from their props, as they mount. */
const STARTED = ['Emitter', 'HeatHaze', 'LensFlare', 'Level', 'NavAgent', 'Skybox']

export const takesStart = ({ type, props }: LevelNode): boolean => STARTED.includes(type) || !!props.flicker

/** All that a node's seed and start come from, as text to compare. */
export function startOf(session: EditSession, { id, type, props }: LevelNode): string {
  // A clock that is stopped keeps the hour that it had reached.
  if (type === 'Skybox') return props.dayLength ? 'running' : 'held'
  const isAgent = type === 'NavAgent'
  const parts = [isAgent ? props.patrol : props.name, props.position]
  if (type === 'Emitter') parts.push(props.preset, props.burst, props.prewarm)
  for (let at = session.parentOf(id); at; at = session.parentOf(at.id)) {
    parts.push(at.props.position)
    if (isAgent) parts.push(at.props.rotation, at.props.scale)
  }
  return JSON.stringify(parts)
}
