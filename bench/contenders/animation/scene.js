/** Ranks of guards, each at its own moment of a clip. Those that are not `seen` stand behind the camera. */
export { default as MODEL } from '../../../stories/public/guard.glb?url'
export const AMBIENT = 1
export const SUN = { position: [1, 2, 1.5], intensity: 2 }
export const CAMERA = { fov: 50, near: 1, far: 200, position: [0, 14, 24] }
const CLIPS = ['Walk', 'Run', 'Idle']
const RANK = 20
/** In metres. */
const SPACING = 1.5
const BEHIND = 50

export function createGuards(count, seen) {
  return Array.from({ length: count }, (_, i) => ({
    clip: CLIPS[i % CLIPS.length],
    time: (i * 0.137) % 0.7,
    position: [((i % RANK) - RANK / 2) * SPACING, 0, (i < seen ? 6 : BEHIND) - Math.floor(i / RANK) * SPACING],
  }))
}
