import { Vector3 } from 'three'
import { SavedState, type Identities } from '../contracts/saved.js'
import { fields, isAmount, isVector } from '../formats/fields.js'
import { is, type Shaped } from '../formats/shape.js'
import type { Engine } from '../kernel/engine.js'
import { Mixer } from './mixer.js'
import type { Playback } from './playback.js'
import { Source } from './source.js'

const VOICE = fields({
  // A game may have assigned anything to these two, which the next tick or frame corrects.
  volume: is.anyNumber,
  speed: is.anyNumber,
  loop: is.boolean,
  distance: isAmount,
  range: is.where<number>('a number above 0', (range) => typeof range === 'number' && range > 0),
  fadeIn: isAmount,
  fadeOut: isAmount,
  whilePaused: is.boolean,
  time: isAmount,
  age: isAmount,
  level: isAmount,
  falling: isAmount,
  firstTick: is.count,
})

const savedVoice = is.object({
  ...VOICE.shapes,
  source: is.string,
  group: is.string,
  suspended: is.boolean,
  /** Whether its `play` was given an `onEnd` in place of the source's. */
  ownEnd: is.boolean,
  position: is.nullable(isVector),
  follow: is.optional(is.string),
})

const savedSounds = is.object({ sources: is.list(is.string), voices: is.list(savedVoice) })

type SavedVoice = Shaped<typeof savedVoice>
type State = Shaped<typeof savedSounds>

/** The file is part of it, so that a later release of a game does not go on with the wrong sound. */
const listSources = (ids: Identities): Map<string, Source> =>
  new Map(Array.from(ids.held(Source), ([id, source]) => [`${id} ${source.src}`, source]))

function save(engine: Engine, ids: Identities): State {
  const names = new Map<unknown, string>(Array.from(listSources(ids), ([id, source]) => [source, id]))
  const voices = engine.system(Mixer).voices.filter((voice) => names.has(voice.owner))
  return {
    sources: [...names.values()],
    voices: voices.map((voice) => ({
      ...VOICE.read(voice),
      source: names.get(voice.owner)!,
      group: voice.group.name,
      suspended: voice.state === 'suspended',
      ownEnd: voice.ownEnd,
      position: voice.position?.toArray() ?? null,
      follow: ids.idOf(voice.follow),
    })),
  }
}

/** A voice that is already there is used again if it can be the same play, since the game may hold it. */
function revive(source: Source, saved: SavedVoice, spare: Set<Playback>, mixer: Mixer, ids: Identities): Playback {
  const own = source.voices.filter((voice) => spare.has(voice) && voice.loop === saved.loop)
  const same = own.find((voice) => voice.firstTick === saved.firstTick)
  const found = same ?? own.find((voice) => voice.loop || voice.age === 0)
  const voice = found ?? source.start({ ...source.options, follow: null })
  spare.delete(voice)
  VOICE.write(voice, saved)
  if (!found && saved.ownEnd) Object.assign(voice, { onEnd: undefined, ownEnd: true })
  voice.group = mixer.group(saved.group)
  voice.follow =
    ids.find(saved.follow) ?? (saved.follow === undefined && saved.position ? (same?.follow ?? null) : null)
  voice.position = saved.position && new Vector3().fromArray(saved.position)
  if (saved.suspended) voice.suspend()
  else voice.resume()
  source.onRestored?.(voice)
  return voice
}

function restore(engine: Engine, saved: State | undefined, ids: Identities): void {
  const mixer = engine.system(Mixer)
  const sources = listSources(ids)
  const known = new Set<unknown>(saved?.sources.map((id) => sources.get(id)))
  // What the save cannot know of, such as a menu's music, plays on.
  const playsOn = (voice: Playback): boolean =>
    !known.has(voice.owner) && !voice.owner?.closed && (voice.loop || voice.whilePaused)
  const spare = new Set(mixer.voices.filter((voice) => !playsOn(voice)))
  const restored = (saved?.voices ?? []).flatMap((voice) => {
    const source = sources.get(voice.source)
    return source ? revive(source, voice, spare, mixer, ids) : []
  })
  for (const voice of spare) voice.stop(0)
  for (const source of sources.values()) source.voices.sort((a, b) => restored.indexOf(a) - restored.indexOf(b))
  mixer.carryOn(restored)
}

/** Keeps the voices of the scene's sounds. */
export class SavedSounds {
  readonly dispose: () => void

  constructor(engine: Engine) {
    engine.system(SavedState).addHolding({ key: 'sound', type: Source })
    this.dispose = engine.system(SavedState).add({
      key: 'sounds',
      shape: savedSounds,
      save: (ids) => save(engine, ids),
      restore: (state, ids) => restore(engine, state, ids),
    })
  }
}
