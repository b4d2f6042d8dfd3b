/** A square field of boxes of four colours. A tenth of them bob and turn. */
export const COLORS = ['#d9603b', '#e8c15a', '#4f9d8f', '#5a78c8']
export const AMBIENT = 1
export const SUN = { position: [1, 2, 1.5], intensity: 2 }
const SPACING = 2

export function createBoxes(count) {
  const side = Math.ceil(Math.sqrt(count))
  return Array.from({ length: count }, (_, i) => ({
    kind: (i + Math.floor(i / 7)) % COLORS.length,
    moving: i % 10 === 0,
    position: [((i % side) - side / 2) * SPACING, 0, (Math.floor(i / side) - side / 2) * SPACING],
  }))
}

/** Looks at the origin, with the whole field in view. */
export function cameraFor(count) {
  const width = Math.sqrt(count) * SPACING
  return { fov: 60, near: 1, far: width * 4, position: [0, width * 0.75, width * 0.7] }
}

/** Moves the nth moving box. */
export function animate(object, n, frame) {
  object.position.y = 2 + 2 * Math.sin(frame * 0.05 + n)
  object.rotation.y = frame * 0.03 + n
}
