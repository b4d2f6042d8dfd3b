// The scene that every contender draws: a floor, 100 pillars and lights that circle above it.
export const FLOOR = 60
export const PILLAR = [1, 4, 1]
export const CAMERA = { position: [0, 22, 36], target: [0, 0, 4], fov: 50, near: 0.5, far: 200 }
/** Linear grey. */
export const ALBEDO = 0.6
export const ROUGHNESS = 0.6
export const AMBIENT = 0.05
/** In candela, as three counts it. */
export const INTENSITY = 8

export const pillars = Array.from({ length: 100 }, (_, i) => [(i % 10) * 6 - 27, 2, Math.floor(i / 10) * 6 - 27])

/**
 * `count` lights over the floor. The other worlds add to them: `tall` has three times as many again on storeys out of
 * sight, `wide` has as many as that over 4 km of country, and `level-wide` has three that reach the whole floor.
 */
export function createLights({ count, world = 'flat' }) {
  let state = 1
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647
  const light = (width, y) => ({
    home: [(random() - 0.5) * width, y + 1 + random() * 1.5, (random() - 0.5) * width],
    color: [0.2 + 0.8 * random(), 0.2 + 0.8 * random(), 0.2 + 0.8 * random()],
    range: 4 + random(),
    phase: random() * Math.PI * 2,
    intensity: INTENSITY,
  })
  const some = (length, create) => Array.from({ length }, (_, i) => create(i))
  const lights = some(count, () => light(FLOOR - 4, 0))
  if (world === 'tall') lights.push(...some(count * 3, (i) => light(FLOOR - 4, (i % 2 ? 12 : -12) * (1 + (i % 9)))))
  if (world === 'wide') lights.push(...some(count * 3, () => light(4000, 0)))
  if (world === 'level-wide') {
    lights.push(...[0, 80, 300].map((range) => ({ ...light(FLOOR, 20), range, intensity: 100 })))
  }
  return lights
}

const place = { x: 0, y: 0, z: 0 }

/** Where a light is on a frame. The object is reused. */
export function placeAt({ home, phase }, frame) {
  place.x = home[0] + 2 * Math.cos(phase + frame / 30)
  place.y = home[1]
  place.z = home[2] + 2 * Math.sin(phase + frame / 30)
  return place
}
