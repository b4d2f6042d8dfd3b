import type { ActorObject } from '../render/actor.js'
import * as chunk from './model-chunk.js'
import type { ModelCode } from './model-code.js'
import { Playback } from './playback.js'

/** The playback of an actor that has `animators`, at once: whatever imports this ships the code for it. */
export function playbackOf(actor: ActorObject): Playback {
  const code = actor.animators as ModelCode
  if (!code.code) code.supply(chunk)
  // One that was made after a fetch had failed is still a stand-in.
  if (!(actor.playback instanceof Playback)) actor.playback = null
  return actor.ownPlayback() as Playback
}
