import { Actor, type NavAgentState } from 'footlight'
import type { ReactElement } from 'react'

/** The speeds at which the guard's feet do not slide, in metres per second. */
export const WALK = 1.4
export const RUN = 4

const MOVING: NavAgentState[] = ['walking', 'chasing', 'searching']

interface GuardFigureProps {
  state: NavAgentState
  /** How fast he goes when he moves, in metres per second. */
  speed: number
  castShadow?: boolean
}

/** The guard's animation at a speed over the ground. */
export function gaitAt(speed: number): { clip: string; speed?: number } {
  if (speed === 0) return { clip: 'Idle' }
  return speed > (WALK + RUN) / 2 ? { clip: 'Run', speed: speed / RUN } : { clip: 'Walk', speed: speed / WALK }
}

/** The guard, playing the clip that suits the state of the `<NavAgent>` that he is in. */
export function GuardFigure({ state, speed, castShadow }: GuardFigureProps): ReactElement {
  const animation = state === 'caught' ? 'Attack' : gaitAt(MOVING.includes(state) ? speed : 0)
  return <Actor name="figure" model="guard.glb" animation={animation} castShadow={castShadow} />
}
