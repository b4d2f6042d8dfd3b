import type { Recording } from '../../kernel/recording.js'
import { hashText, stir, toDigits } from './hash.js'
import type { Moves } from './movers.js'

// A tick's check is empty if nothing moved. Otherwise it is two sums over all that moved, then a mark for each actor
// that is followed, and after a space the numbers of the actors that begin or cease to be followed with this tick.

export type Checks = Recording['checks']

/** The most actors that have marks of their own in one tick. */
const MOST_FOLLOWED = 128
const SUM = 8
const MARK = 2

export const CHECK_PATTERN = /^([0-9a-f]{16,272})?( [0-9,]+)?$/

/** Odd, so that multiplying by it loses nothing. */
const weightOf = (id: string): number => hashText(id) | 1

/** The second sum weighs each actor by its identity, so that the two together point at a lone one that differs. */
function sumsOf(moves: Moves): string {
  let plain = 0
  let weighted = 0
  for (const [id, hash] of moves) {
    const weight = weightOf(id)
    const term = stir(hash, weight)
    plain = (plain + term) | 0
    weighted = (weighted + Math.imul(term, weight)) | 0
  }
  return moves.size === 0 ? '' : toDigits(plain, SUM) + toDigits(weighted, SUM)
}

export class CheckWriter {
  readonly checks: Checks = { actors: [], ticks: [] }
  private readonly numbers = new Map<string, number>()
  private readonly followed = new Set<string>()

  add(moves: Moves): void {
    const { followed, numbers, checks } = this
    const changes = [...followed].filter((id) => !moves.has(id))
    for (const id of changes) followed.delete(id)
    for (const id of moves.keys()) {
      if (followed.size >= MOST_FOLLOWED || followed.has(id)) continue
      if (!numbers.has(id)) numbers.set(id, checks.actors.push(id) - 1)
      followed.add(id)
      changes.push(id)
    }
    const marks = Array.from(followed, (id) => toDigits(moves.get(id)!, MARK)).join('')
    const tail = changes.length > 0 ? ` ${changes.map((id) => numbers.get(id)).join()}` : ''
    checks.ticks.push(sumsOf(moves) + marks + tail)
  }
}

/** Whether the tick at `index` moved what the recorded one did, to the same places. */
export function matches({ ticks }: Checks, index: number, moves: Moves): boolean {
  return ticks[index].split(' ', 1)[0].slice(0, 2 * SUM) === sumsOf(moves)
}

/** An actor in which a tick that does not match differs. `present` is the identity of all that is in the game. */
export function findCulprit(
  checks: Checks,
  index: number,
  moves: Moves,
  present: Iterable<string>,
): string | undefined {
  const [digits] = checks.ticks[index].split(' ')
  const own = sumsOf(moves)
  const gap = (at: number): number => readHex(digits.slice(at, at + SUM)) - readHex(own.slice(at, at + SUM))
  const lone = [...new Set([...moves.keys(), ...checks.actors, ...present])].filter(
    (id) => Math.imul(gap(0), weightOf(id)) === (gap(SUM) | 0),
  )
  if (lone.length === 1) return lone[0]
  const followed = followedAt(checks, index)
  const marks = digits.slice(2 * SUM)
  const marked = [...followed].find(
    (id, i) => !moves.has(id) || toDigits(moves.get(id)!, MARK) !== marks.slice(i * MARK, (i + 1) * MARK),
  )
  return marked ?? (followed.size < MOST_FOLLOWED ? [...moves.keys()].find((id) => !followed.has(id)) : undefined)
}

const readHex = (digits: string): number => Number.parseInt(digits || '0', 16)

function followedAt({ actors, ticks }: Checks, index: number): Set<string> {
  const followed = new Set<string>()
  for (const check of ticks.slice(0, index + 1)) {
    for (const number of check.split(' ').at(1)?.split(',') ?? []) {
      const id = actors[Number(number)]
      if (!followed.delete(id)) followed.add(id)
    }
  }
  return followed
}
