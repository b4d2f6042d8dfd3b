/** Unit boxes on a floor: some fixed in a field, and some that fall into a pile and may not sleep. */
export const FLOOR = { size: [120, 1, 120], position: [0, -0.5, 0] }
export const COLORS = { floor: '#777', fixed: '#5a78c8', dynamic: '#d9603b' }
export const CAMERA = { fov: 50, near: 1, far: 300, position: [0, 30, 52] }
export const AMBIENT = 1
export const SUN = { position: [1, 2, 1.5], intensity: 2 }

export function createBoxes({ fixed, dynamic }) {
  const field = Math.ceil(Math.sqrt(fixed))
  const side = Math.ceil(Math.sqrt(dynamic / 5))
  return {
    fixed: Array.from({ length: fixed }, (_, i) => [
      ((i % field) - field / 2) * 1.5,
      0.5,
      (Math.floor(i / field) - field / 2) * 1.5,
    ]),
    dynamic: Array.from({ length: dynamic }, (_, i) => {
      const layer = Math.floor(i / side ** 2)
      // Each layer lies across the gaps of the one below, like bricks.
      const across = (n) => ((n % side) - side / 2 + (layer % 2) / 2) * 1.1
      return [across(i), (fixed ? 2 : 0.6) + layer * 1.1, across(Math.floor(i / side))]
    }),
  }
}
