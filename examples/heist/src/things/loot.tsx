import { useSound } from 'footlight'
import type { ReactElement } from 'react'
import { sound } from '../files.js'
import { KeyLook, PrizeLook } from '../looks/index.js'
import { useProgress } from '../progress.js'
import { Usable, type Placed } from './usable.js'

interface LootProps extends Placed {
  /** The part of the progress that says whether the player has it. */
  flag: 'hasKey' | 'hasPrize'
  prompt: string
  children: ReactElement
}

function Loot({ flag, ...rest }: LootProps): ReactElement | null {
  const [progress, update] = useProgress()
  const chime = useSound(sound('key'))
  const take = (): void => {
    update({ [flag]: true })
    chime.play()
  }
  return progress[flag] ? null : <Usable {...rest} onUse={take} />
}

export const Key = (placed: Placed): ReactElement => (
  <Loot name="key" {...placed} flag="hasKey" prompt="E · Take the key">
    <KeyLook />
  </Loot>
)

export const Prize = (placed: Placed): ReactElement => (
  <Loot name="prize" {...placed} flag="hasPrize" prompt="E · Take the seal">
    <PrizeLook />
  </Loot>
)
