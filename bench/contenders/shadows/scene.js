// A floor, 36 pillars, still lights between them, and one box that circles among them.
export const FLOOR = 36
export const PILLAR = [0.8, 3, 0.8]
export const MOVER = 1.2
export const CAMERA = { position: [0, 19, 22], target: [0, 0, 2], fov: 50, near: 0.5, far: 200 }
export { ALBEDO, AMBIENT, ROUGHNESS } from '../lights/scene.js'
export const RANGE = 8
export const INTENSITY = 30
/** The side of a cube's face in the peers, near to what Footlight gives each of 16 lights. */
export const FACE = 256

export const pillars = Array.from({ length: 36 }, (_, i) => [(i % 6) * 5 - 12.5, 1.5, Math.floor(i / 6) * 5 - 12.5])

export function createLights({ count }) {
  const side = Math.ceil(Math.sqrt(count))
  const across = (n) => ((n + 0.5) / side - 0.5) * 27
  return Array.from({ length: count }, (_, i) => ({
    position: [across(i % side), 3.4, across(Math.floor(i / side))],
    color: [0.6 + 0.4 * Math.sin(i), 0.6 + 0.4 * Math.sin(i * 2 + 2), 0.6 + 0.4 * Math.sin(i * 3 + 4)],
  }))
}

export const moverAt = (frame) => [5.5 * Math.cos(frame / 12), MOVER / 2, 5.5 * Math.sin(frame / 12)]

/** The lights whose shadows a careful user of a peer would mark for redrawing. */
export const isNear = ({ position }, mover) => Math.hypot(...position.map((n, axis) => n - mover[axis])) < RANGE + MOVER
