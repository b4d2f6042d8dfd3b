import { Anchor, Button, Hud, Meter, PauseMenu, useFpsControls, type Point } from 'footlight'
import { useState } from 'react'
import { Clearing } from './Clearing'
import { Wisp } from './Wisp'

const START: Point = [0, 0, 8]

const WISPS: { name: string; position: Point }[] = [
  { name: 'near', position: [-2, 1.2, 3.5] },
  { name: 'right', position: [3.5, 1.2, 1] },
  { name: 'far', position: [-2.5, 1.2, -3] },
]

export function Scene() {
  const player = useFpsControls({ position: START })
  const [left, setLeft] = useState(WISPS)

  function restart() {
    player.teleport(START)
    setLeft(WISPS)
  }

  return (
    <>
      <Clearing />
      {left.map((wisp) => (
        <Wisp key={wisp.name} {...wisp} onCatch={() => setLeft((all) => all.filter((other) => other !== wisp))} />
      ))}
      <Hud>
        <Anchor at="top-left">
          <Meter
            label="Wisps"
            value={WISPS.length - left.length}
            max={WISPS.length}
            format={(caught) => `${caught} / ${WISPS.length}`}
          />
        </Anchor>
        <Anchor at="bottom">
          {left.length > 0 ? 'Click to look, and catch the wisps with WASD' : 'You caught them all!'}
        </Anchor>
        <PauseMenu>
          <Button onPress={restart}>Restart</Button>
        </PauseMenu>
      </Hud>
    </>
  )
}
