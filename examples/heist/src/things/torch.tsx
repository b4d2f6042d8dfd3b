import { Actor, Sound, useSaved, useSound } from 'footlight'
import type { ReactElement } from 'react'
import { sound } from '../files.js'
import { TorchLook } from '../looks/index.js'
import { Usable, type Placed } from './usable.js'

export interface TorchProps extends Placed {
  name: string
  /** Default `wall`. */
  kind?: 'wall' | 'brazier'
}

/** Where the flame is, from the origin. */
const FLAME = { wall: [0, 0.1, 0.4], brazier: [0, 1.2, 0] } as const

/** Shows the player to the guards until it is put out. */
export function Torch({ kind = 'wall', ...placed }: TorchProps): ReactElement {
  const [lit, setLit] = useSaved(`${placed.name} lit`, true)
  const snuff = useSound(sound('snuff'))
  const putOut = (): void => {
    setLit(false)
    snuff.play()
  }
  return (
    <Usable {...placed} static prompt={lit ? 'E · Put out' : undefined} promptHeight={FLAME[kind][1]} onUse={putOut}>
      <TorchLook lit={lit} kind={kind} />
      {lit && (
        <Actor static tags={['flame']} position={FLAME[kind]}>
          <Sound src={sound('fire')} loop volume={0.5} distance={1} range={7} />
        </Actor>
      )}
    </Usable>
  )
}
