import { NavAgent, NavGraph } from 'footlight'
import { createNavGraph } from 'footlight/core'
import { Vector3 } from 'three'
import { play } from './play.js'

/** `places` are `[x, z]` by id. An edge is `"1-2"`, or `"1>2"` for one way. */
export function graphOf(places, edges) {
  const nodes = Object.entries<number[]>(places).map(([id, [x, z]]) => ({
    id: Number(id),
    position: [x, 0, z],
    reachable: [] as number[],
  }))
  for (const edge of edges.split(' ')) {
    const [a, b] = edge.split(/[->]/).map(Number)
    nodes.find(({ id }) => id === a)!.reachable.push(b)
    if (edge.includes('-')) nodes.find(({ id }) => id === b)!.reachable.push(a)
  }
  return createNavGraph(nodes)
}

/** A ring of 4 by 3 metres, with an island. */
export const ring = (edges = '1-2 2-3 3-4 4-1') =>
  graphOf({ 1: [0, 0], 2: [4, 0], 3: [4, 3], 4: [0, 3], 9: [9, 0] }, edges)

/** An agent named `guard` on a graph, with all that it has called back in `events`. */
export async function walk(graph, props = {}, { around = (scene) => scene, ...options } = {}) {
  const events: string[] = []
  const states: string[] = []
  const scene = (agentProps, graphProps = {}) =>
    around(
      <NavGraph name="graph" graph={graph} {...graphProps}>
        <NavAgent
          name="guard"
          speed={2}
          onArrive={(goal) => events.push(`arrive ${JSON.stringify(goal)}`)}
          onBlocked={(goal) => events.push(`blocked ${JSON.stringify(goal)}`)}
          onCatch={(target) => events.push(`catch ${target.name}`)}
          onStateChange={(state) => states.push(state)}
          {...agentProps}
        />
      </NavGraph>,
    )
  const game = await play(scene(props), options)
  const guard = game.actor('guard')
  const show = (agentProps, graphProps = {}) => game.rerender(scene(agentProps, graphProps))
  /** Steps, and gives the length of each tick's move. */
  const strides = (ticks) =>
    Array.from({ length: ticks }, () => {
      const before = guard.position.clone()
      game.engine.step(1, { draw: false })
      return guard.position.distanceTo(before)
    })
  return { game, guard, events, states, show, strides }
}

/** A place to the millimetre, without negative zeros. */
export const rounded = (place) => place.toArray().map((value) => Math.round(value * 1000) / 1000 + 0)

export const facing = (object) => rounded(object.getWorldDirection(new Vector3()))
