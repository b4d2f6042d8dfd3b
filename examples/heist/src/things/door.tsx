import { Actor, useSound, useTick, type ActorObject } from 'footlight'
import { useRef, type ReactElement } from 'react'
import { sound } from '../files.js'
import { DoorLook } from '../looks/index.js'
import { useProgress } from '../progress.js'
import { Usable, type Placed } from './usable.js'

/** How far it rises into the wall, in metres, and how fast, in metres per second. */
const [RISE, SPEED] = [2.7, 1.5]

/** The vault's door, which the key raises. */
export function Door(placed: Placed): ReactElement {
  const [{ hasKey, doorOpen }, update] = useProgress()
  const leaf = useRef<ActorObject>(null)
  const grind = useSound(sound('door'))
  useTick((step) => {
    const { position } = leaf.current!
    if (doorOpen && position.y < RISE) position.y = Math.min(position.y + SPEED * step, RISE)
  })
  const unlock = (): void => {
    if (!hasKey) return
    update({ doorOpen: true })
    grind.play()
  }
  const prompt = hasKey ? 'E · Unlock' : 'Locked. The key is somewhere in the hall'
  return (
    <Usable {...placed} prompt={doorOpen ? undefined : prompt} promptHeight={1.5} onUse={unlock}>
      <Actor ref={leaf} body={{ shape: 'box', kinematic: true }}>
        <DoorLook />
      </Actor>
    </Usable>
  )
}
