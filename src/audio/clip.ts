import type { AssetType } from '../assets/asset.js'
import { readDuration } from './duration.js'

/** A loaded sound file. */
export interface Clip {
  /** In seconds. It comes from the header, because decoders disagree by enough to move the end to another tick. */
  readonly duration: number
  /** Null where there is no Web Audio, as in Node, and where the browser cannot decode the file. */
  readonly buffer: AudioBuffer | null
}

/** What most devices play at, in hertz. */
const SAMPLE_RATE = 48_000
const UNDECODED = 'this browser cannot decode it. Export it as WAV or MP3, which all can'

async function decode(data: ArrayBuffer): Promise<AudioBuffer | null> {
  if (typeof OfflineAudioContext !== 'function') return null
  // An offline context needs neither a click nor a device.
  return new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(data)
}

export const CLIP: AssetType<Clip> = {
  noun: 'sound',
  key: 'sound',
  async load(context) {
    if (!context.url) throw new Error('it has no src. Give the URL of a file, such as "/sounds/thud.wav"')
    const data = await context.read(context.url)
    const declared = readDuration(data)
    const fileBytes = data.byteLength
    const buffer = await decode(data).catch(() => {
      if (declared === undefined) throw new Error(UNDECODED)
      // Safari before 18.4 has no Ogg. Ending at once would make it another game than in other browsers.
      context.warn(`it plays in silence, because ${UNDECODED}`)
      return null
    })
    const duration = declared ?? buffer?.duration
    if (duration === undefined) throw new Error('it is not WAV, Ogg or MP3. Export it as one of those')
    const bytes = buffer ? buffer.length * buffer.numberOfChannels * Float32Array.BYTES_PER_ELEMENT : fileBytes
    const allocation = context.heap.allocate('sound', context.url, bytes)
    return { value: { duration, buffer }, free: () => allocation.free() }
  },
}
