import { describe } from '../formats/describe.js'
import type { Log } from '../kernel/log.js'
import { Overrides } from './overrides.js'

/** A volume that sounds share. The group `master` applies to all of them. */
export class SoundGroupControls {
  /** Silences it, and keeps `volume` for later. */
  muted = false
  /** @internal What the `<SoundGroup>`s of its name have set. */
  readonly volumes: Overrides<SoundGroupControls, 'volume'> = new Overrides(this, 'volume')
  /** @internal */
  readonly mutings: Overrides<SoundGroupControls, 'muted'> = new Overrides(this, 'muted')
  private level = 1

  /** @internal */
  constructor(
    readonly name: string,
    private readonly log: Log,
  ) {}

  /** A factor on the amplitude of its sounds. */
  get volume(): number {
    return this.level
  }

  set volume(volume: number) {
    if (Number.isFinite(volume) && volume >= 0) this.level = volume
    else
      this.log.once(
        'error',
        `The sound group "${this.name}" has volume ${describe(volume)}. Give a number of 0 or more.`,
      )
  }
}
