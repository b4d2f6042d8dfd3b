import type { SoundOptions } from '../src/audio/options.js'
import type { SoundPlayer } from '../src/audio/source.js'
import { useSoundSource } from './use-sound-source.js'

/** Loads a sound to `play` when something happens. The options are the defaults of each play. */
export function useSound(src: string, options: SoundOptions = {}): SoundPlayer {
  return useSoundSource(src, options)
}
