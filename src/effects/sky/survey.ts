import { Color, Vector3 } from 'three'
import { THUMBNAIL, type SkyImage } from './sky-image.js'

/** The band of sky that counts as the horizon, as the sine of its top. */
const HORIZON_BAND = 0.08
/** What is this near to the brightest counts as the sun, which in an ordinary image is a wide patch of white. */
const SUN_SHARE = 0.97

/** The way that a place on an image lies, from u and v of -1 to 1, right and down. `face` is -1 for a panorama. */
function direction(face: number, u: number, v: number, target: Vector3): Vector3 {
  if (face < 0) {
    const level = Math.cos((v * Math.PI) / 2)
    return target.set(Math.cos(u * Math.PI) * level, -Math.sin((v * Math.PI) / 2), Math.sin(u * Math.PI) * level)
  }
  const sign = face % 2 ? -1 : 1
  if (face < 2) target.set(-sign, -v, -sign * u)
  else if (face < 4) target.set(-u, sign, sign * v)
  else target.set(-sign * u, -v, sign)
  return target.normalize()
}

/** Finds the colour of a picture's horizon, and its brightest place above that. Null if it has no pixels to read. */
export function survey(images: readonly SkyImage[]): { horizon: Color; sun: Vector3 } | null {
  const way = new Vector3()
  const color = new Color()
  const visit = (see: (brightness: number) => void): void =>
    images.forEach(({ thumbnail }, face) => {
      for (let i = 0; thumbnail && i < THUMBNAIL * THUMBNAIL; i++) {
        const u = (((i % THUMBNAIL) + 0.5) / THUMBNAIL) * 2 - 1
        const v = ((Math.floor(i / THUMBNAIL) + 0.5) / THUMBNAIL) * 2 - 1
        color.fromArray(thumbnail, i * 3)
        if (direction(images.length > 1 ? face : -1, u, v, way).y > 0) see(color.r + color.g + color.b)
      }
    })
  const horizon = new Color(0, 0, 0)
  const sun = new Vector3(0, 1e-3, 0)
  let [brightest, count] = [0, 0]
  visit((brightness) => {
    brightest = Math.max(brightest, brightness)
    if (way.y > HORIZON_BAND) return
    // A sun on the horizon must not outweigh the rest of it.
    horizon.add(color.multiplyScalar(1 / Math.max(1, brightness / 6)))
    count++
  })
  visit((brightness) => void (brightness >= brightest * SUN_SHARE && sun.add(way)))
  return count > 0 ? { horizon: horizon.multiplyScalar(1 / count), sun: sun.normalize() } : null
}
