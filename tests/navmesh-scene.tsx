import { Actor, NavAgent } from 'footlight'
import { NavMesh } from 'footlight/navmesh'
import { Raycaster, Vector3 } from 'three'
import { play } from './play.js'

export const Floor = ({ size = [20, 20], ...props }) => <Actor static shape="plane" size={size} {...props} />

/** A box that stands on y = 0. */
export const Block = ({ at: [x, z], size, ...props }) => (
  <Actor static shape="box" size={size} position={[x, size[1] / 2, z]} {...props} />
)

export const Mesh = (props) => <NavMesh name="mesh" {...props} />

/** An agent that lists what it is told in `heard`. */
export const Agent = ({ heard = [], ...props }) => (
  <NavAgent
    name="agent"
    speed={4}
    onArrive={() => heard.push('arrived')}
    onBlocked={() => heard.push('blocked')}
    {...props}
  />
)

export async function start(children, props = {}, options = {}) {
  const game = await play(<Mesh {...props}>{children}</Mesh>, options)
  return { game, mesh: game.engine.actor('mesh'), agent: game.engine.find('agent') }
}

/** Ticks without drawing until `done`, and gives the count. */
export function until(game, done, most, each = () => {}) {
  let ticks = 0
  for (; ticks < most && !done(); ticks++) {
    game.engine.step(1, { draw: false })
    each()
  }
  return ticks
}

/** How far a point is above or below the floor that three's own ray finds from knee height. */
export function offFloor(level, { x, y, z }) {
  const [hit] = new Raycaster(new Vector3(x, y + 0.8, z), new Vector3(0, -1, 0)).intersectObject(level)
  return Math.abs(hit ? hit.point.y - y : Infinity)
}

export const away = (object, [x, y, z]) => object.position.distanceTo(new Vector3(x, y, z))
