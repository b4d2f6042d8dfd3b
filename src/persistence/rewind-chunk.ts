// One download for all that sets a game back, since each part needs most of the others' code.
export { load } from './load.js'
export { Playback } from './replay/playback.js'
export { record } from './replay/recorder.js'
export { restart } from './restart.js'
