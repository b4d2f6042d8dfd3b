import { createRandom } from 'footlight/core'
import { BoxGeometry, BufferAttribute, BufferGeometry, Color, PlaneGeometry, Vector3 } from 'three'
import { createNoise, paint, ramp, type Surface } from './paint.js'

/** The width of one repeat of the turf, in metres. */
export const TURF_REPEAT = 12

const LUSH = new Color(0.3, 0.43, 0.18)
const DRY = new Color(0.52, 0.52, 0.27)
const LICHEN = new Color(0.62, 0.63, 0.4)

const noise = createNoise(createRandom(1, 'moor'))

/** Grass with dry patches. */
export function turf(): Surface {
  const random = createRandom(1, 'turf')
  return paint(256, TURF_REPEAT, (u, v, texel) => {
    const clump = noise(u * 6, v * 6)
    texel.height = clump * 0.03
    texel.color.lerpColors(LUSH, DRY, ramp(noise(u, v), -0.3, 0.9))
    texel.color.multiplyScalar(1 + clump * 0.16 + (random() - 0.5) * 0.16)
  })
}

/** Weathered grey rock, with lichen. */
export function sarsen(): Surface {
  return paint(128, 2, (u, v, texel) => {
    const grain = noise(u * 2, v * 2)
    texel.height = grain * 0.035
    texel.color.setRGB(0.62, 0.6, 0.57).multiplyScalar(1 + grain * 0.18)
    texel.color.lerp(LICHEN, ramp(noise(v + 0.4, u), 0.3, 0.6) * 0.7)
  })
}

/** A square of ground that is level in the middle and rises into hills all round. */
export function hills(width: number): BufferGeometry {
  const ground = new PlaneGeometry(width, width, 56, 56).rotateX(-Math.PI / 2)
  const points = ground.attributes.position
  for (let i = 0; i < points.count; i++) {
    const u = points.getX(i) / width
    const v = points.getZ(i) / width
    points.setY(i, ramp(Math.hypot(u, v), 0.1, 0.4) * Math.max(0, 9 + noise(u * 0.7, v * 0.7) * 13))
  }
  ground.computeVertexNormals()
  return ground
}

/** A block one metre wide, with worn corners and uneven faces. */
export function megalith(): BufferGeometry {
  const block = new BoxGeometry(1, 1, 1, 4, 6, 4)
  const points = block.attributes.position
  const point = new Vector3()
  for (let i = 0; i < points.count; i++) {
    const { x, y, z } = point.fromBufferAttribute(points, i)
    const wear = 1.1 - 0.35 * (x * x + z * z) - 0.14 * y + noise(x * 0.3 + y * 0.2, z * 0.3 + y * 0.4) * 0.16
    points.setXYZ(i, x * wear, y, z * wear)
  }
  block.computeVertexNormals()
  return block
}

/** Tufts of long grass within `radius` of the origin, as one mesh that is lit like the ground under it. */
export function tufts(count: number, radius: number): BufferGeometry {
  const random = createRandom(1, 'tufts')
  const around = (reach: number): number => (random() * 2 - 1) * reach
  const corners: number[] = []
  for (let tuft = 0; tuft < count; tuft++) {
    const [x, z, height] = [around(radius), around(radius), 0.15 + random() * 0.25]
    for (let blade = 0; blade < 7; blade++) {
      const [dx, dz] = [around(0.08), around(0.08)]
      const tip = [x + dx * 3, height * (0.6 + random() * 0.4), z + dz * 3]
      corners.push(x + dx - 0.018, 0, z + dz, x + dx + 0.018, 0, z + dz, ...tip)
    }
  }
  const up = Float32Array.from(corners, (_, i) => Number(i % 3 === 1))
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(Float32Array.from(corners), 3))
    .setAttribute('normal', new BufferAttribute(up, 3))
}
