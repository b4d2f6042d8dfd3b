import { didYouMean } from './near-names.js'

/** A name that is longer or shorter by more letters than this is another word, as "enemyShot" is beside "enemy". */
const MOST_EXTRA_LETTERS = 2

/** What is left without the number or letter that tells "team1" from "team2", or "teamA" from "teamB". */
const stemOf = (name: string): string => name.replace(/[-_ ]?\d+$|[-_ ][a-z]$|(?<=[a-z])[A-Z]$/, '')

/** `didYouMean`, for a name that may be right and belong to something that has yet to come. It offers only what looks like a slip in typing. */
export function slipAdvice(name: string, known: Iterable<string>): string | undefined {
  const alike = [...known].filter(
    (other) => Math.abs(other.length - name.length) <= MOST_EXTRA_LETTERS && stemOf(other) !== stemOf(name),
  )
  return didYouMean(name, alike)
}
