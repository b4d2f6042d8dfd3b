import { Actor, useEngine, useSound, type Collision } from 'footlight'
import type { ReactElement } from 'react'
import { sound } from '../files.js'
import { CrateLook } from '../looks/index.js'
import type { Placed } from './usable.js'

/** A blow this hard is heard by guards, in metres per second. Being carried into a wall is softer. */
const CRASH = 3
/** How far they hear it, in metres. */
const HEARD = 13

/** Thrown, it draws the guards to where it lands. */
export function Crate(placed: Placed): ReactElement {
  const engine = useEngine()
  const thud = useSound(sound('thud'), { voices: 2, distance: 5 })
  const hit = ({ point, strength }: Collision): void => {
    if (strength > 1) thud.play({ position: point, volume: Math.min(strength / 6, 1) })
    if (strength > CRASH) engine.bus.send('noise', { point, range: HEARD })
  }
  return (
    <Actor {...placed} body={{ shape: 'box', mass: 12, friction: 0.9 }} onCollide={hit}>
      <CrateLook />
    </Actor>
  )
}
