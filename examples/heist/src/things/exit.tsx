import { Trigger } from 'footlight/physics'
import type { ReactElement } from 'react'
import { useProgress } from '../progress.js'
import type { Placed } from './usable.js'

/** Wins the game for a player who comes here with the prize. */
export function Exit(placed: Placed): ReactElement {
  const [{ hasPrize }, update] = useProgress()
  const leave = (): void => {
    if (hasPrize) update({ outcome: 'won' })
  }
  return <Trigger name="exit" {...placed} size={[5, 6, 3]} collidesWith={['player']} onEnter={leave} />
}
