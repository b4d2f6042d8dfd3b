import {
  Actor,
  Button,
  Hud,
  PauseMenu,
  useAction,
  useEngine,
  useFpsControls,
  useRandom,
  useSaved,
  useTick,
} from 'footlight'
import { portableMath } from 'footlight/core'
import { useRef } from 'react'

/** Wanders by its own random stream. `nudgeAt` plants a fault: a nanometre, in that one tick. */
export function Moth({ name, nudgeAt = -1 }) {
  const engine = useEngine()
  const random = useRandom(name)
  const moth = useRef(null)
  useTick(() => {
    moth.current.position.x += portableMath.sin(random() * 6) / 10 + (engine.tick === nudgeAt ? 1e-9 : 0)
    moth.current.rotation.y += random()
  })
  return <Actor ref={moth} name={name} shape="sphere" />
}

/** A game with no physics, that each kind of input changes. The committed recording is of this scene. */
export function Yard({ children = null }) {
  const engine = useEngine()
  const [coins, setCoins] = useSaved('coins', [])
  const drop = () => {
    const { x, z } = engine.actor('player').position
    setCoins((earlier) => [...earlier, [x, engine.tick, z]])
  }
  useFpsControls()
  useAction('use', drop)
  return (
    <>
      <Moth name="moth" />
      {coins.map((position, i) => (
        <Actor key={i} tags={['coin']} shape="box" position={position} />
      ))}
      <Hud>
        <Button onPress={drop}>Drop</Button>
        <PauseMenu>
          <Button onPress={drop}>Cheat</Button>
        </PauseMenu>
      </Hud>
      {children}
    </>
  )
}

/** 100 ticks with keys, a stick, a turn, HUD buttons and a pause. */
export async function potter(game) {
  await game.hold('forward', { ticks: 20 })
  await game.press('use')
  game.aimAt([5, 1, -9])
  await game.hold(['forward', 'left'], { ticks: 28, value: 0.6 })
  await game.hud.press('Drop')
  await game.press('pause')
  await game.step(15)
  await game.hud.press('Cheat')
  await game.hud.press('Resume')
  await game.hold('back', { ticks: 49 })
}

export const stateOf = ({ engine }) => ({
  tick: engine.tick,
  poses: [engine.actor('player'), engine.actor('moth'), ...engine.tagged('coin')].map(({ position, quaternion }) => [
    ...position,
    ...quaternion,
  ]),
})

export const throughJson = (data) => JSON.parse(JSON.stringify(data))
