import { useContext } from 'react'
import { Player, type FpsOptions } from '../src/controls/player.js'
import { BodiesContext } from './bodies-context.js'
import { CentreAim } from './centre-aim.js'
import { useEngine } from './use-engine.js'
import { useLifetime } from './use-lifetime.js'
import { useNode } from './use-node.js'
import { useTask } from './use-task.js'

/** Makes the camera a first-person player: a click takes the pointer, the mouse looks, and WASD or the arrows walk. */
export function useFpsControls(options: FpsOptions = {}): Player {
  const { position, enabled = true } = options
  const engine = useEngine()
  const bodies = useContext(BodiesContext)
  const player = useNode(Player, { name: 'player', position }, (node) => {
    engine.system(CentreAim)
    node.bodies = bodies
    node.configure(options, engine)
  })
  useLifetime(() => (enabled && !engine.editing ? player.takeControl(engine) : () => {}), [engine, player, enabled])
  useTask(player.walking)
  useTask(player.watching)
  return player
}
