import type { Engine } from './engine.js'

/** Something that is on its way from outside: a file, a level, or one slice of a level's mounting. */
export interface Expected {
  /**
   * It is here. `apply` makes the change to the game, in a React commit of its own between two ticks: at once in live
   * play (or when the present tick or frame ends), and at the recorded tick in a playback. Do not call it in an effect.
   * `failed` is recorded, and `apply` is told whether the recording that is being played has it fail.
   */
  arrive(apply: (failedThen: boolean) => void, failed?: boolean): void
  /** It is no longer wanted, and `apply` will not be called. Once it has been applied this does nothing. */
  cancel(): void
}

/** The journal entry of an arrival. */
export const ARRIVED = 'arrived'
/** The journal entry of an arrival that brought only an error. */
export const FAILED = 'failed'
/** The journal entry of something that was given up, or was still on its way when the recording stopped. */
export const MISSED = 'missed'

interface Ticket {
  readonly key: string
  apply?: (failedThen: boolean) => void
  failed?: boolean
  /** Set while the game waits for it. One whose tick a playback has yet to reach is not waited for. */
  release?: () => void
  scripted: boolean
}

/** Puts what takes real time to load through the journal, so that a playback gets it at the tick at which the game did. */
export class Arrivals {
  /** All that is still on its way. */
  readonly tickets = new Set<Ticket>()
  /** How many of the tickets have come and are not yet applied. */
  private here = 0

  constructor(private readonly engine: Engine) {}

  /**
   * Call it as the work begins, from a tick or from what a tick caused. `key` must be the same in every run, such as
   * `level hall`. It holds `engine.loading` for you. Take no hold of your own: a playback could never get past it.
   */
  expect(key: string): Expected {
    const { journal, loading, loop } = this.engine
    const scripted = journal.player?.foretells(key) ?? false
    const ticket: Ticket = { key, scripted, release: scripted ? undefined : loading.hold() }
    this.tickets.add(ticket)
    return {
      arrive: (apply, failed) => {
        if (!this.tickets.has(ticket) || ticket.apply) return
        ticket.apply = apply
        ticket.failed = failed
        this.here++
        loop.catchUp()
      },
      cancel: () => {
        if (!this.remove(ticket)) return
        journal.writer?.note(MISSED, key)
        ticket.release?.()
      },
    }
  }

  /** Applies one thing that has come and is not kept for a later tick. Returns whether there was one. */
  admitNext(): boolean {
    if (this.here === 0) return false
    for (const ticket of this.tickets) {
      if (!ticket.apply || ticket.scripted) continue
      this.admit(ticket, false)
      return true
    }
    return false
  }

  /** Applies a thing that has come. */
  admit(ticket: Ticket, failedThen: boolean): void {
    const { journal, log, loop } = this.engine
    const { apply } = ticket
    this.remove(ticket)
    journal.writer?.note(failedThen || ticket.failed ? FAILED : ARRIVED, ticket.key)
    try {
      loop.commit(() => apply!(failedThen))
    } catch (error) {
      log.error(`The arrival of ${ticket.key} threw`, error)
    }
    ticket.release?.()
  }

  private remove(ticket: Ticket): boolean {
    if (!this.tickets.delete(ticket)) return false
    if (ticket.apply) this.here--
    // A Set's outgrown tables keep their entries until a full collection.
    ticket.apply = undefined
    return true
  }
}
