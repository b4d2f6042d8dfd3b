import { Actor, useFpsControls } from 'footlight'
import { Physics } from 'footlight/physics'
import { play } from './play.js'

export const Floor = (props) => (
  <Actor name="floor" static shape="box" size={[100, 1, 100]} position={[0, -0.5, 0]} body="box" {...props} />
)
export const Block = (props) => <Actor static shape="box" body="box" {...props} />
export const Crate = (props) => <Actor name="crate" shape="box" position={[0, 0.5, 0]} body="box" {...props} />

/** A game whose scene, and each later one given to `show`, stands on a floor inside `<Physics>`. */
export async function onFloor(children, options = {}, physics = {}) {
  const wrap = (inside) => (
    <Physics {...physics}>
      <Floor />
      {inside}
    </Physics>
  )
  const game = await play(wrap(children), options)
  return Object.assign(game, { show: (next) => game.rerender(wrap(next)) })
}

/** Steps tick by tick, and returns what `read` gave after each. */
export async function trace(game, ticks, read, actions = []) {
  const values = []
  for (let i = 0; i < ticks; i++) {
    await game.hold(actions)
    values.push(read(i))
  }
  return values
}

export const Player = (options) => void useFpsControls(options)
export const withPlayer = (scene, options, gameOptions?) =>
  onFloor(
    <>
      <Player {...options} />
      {scene}
    </>,
    gameOptions,
  )
export const feet = (game) => game.actor('player').position

/** Whether it is on its feet, and how far from the floor they are in whole millimetres, with each answer once. */
export async function stances(game, ticks, actions) {
  const read = () => `${game.actor('player').grounded} ${Math.round(Math.abs(feet(game).y) * 1000)}`
  return [...new Set(await trace(game, ticks, read, actions))]
}
