import type { SoundGroupControls } from '../src/audio/group.js'
import { Mixer } from '../src/audio/mixer.js'
import { useEngine } from './use-engine.js'

/** The volume group of that name, whose `volume` and `muted` can be set at any time. Default `master`. */
export function useSoundGroup(name = 'master'): SoundGroupControls {
  return useEngine().system(Mixer).group(name)
}
