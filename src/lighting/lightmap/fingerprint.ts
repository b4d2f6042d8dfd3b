import { Matrix4, Vector3, type MeshStandardMaterial } from 'three'
import type { LightObject } from '../light-node.js'
import type { Piece } from './survey.js'

/** Numbers are compared to a thousandth, so that the last bits of a sine do not matter. */
const STEPS = 1000
/** Rounding happens at an odd place, where no number that someone typed can sit. */
const OFFSET = 0.381_966

/** A 32-bit hash of whole numbers, which every JavaScript engine works out alike. */
export class Digest {
  value = 0x811c9dc5

  word(word: number): this {
    const mixed = Math.imul(this.value ^ word, 0x9e3779b1)
    this.value = (mixed ^ (mixed >>> 15)) >>> 0
    return this
  }

  numbers(numbers: Iterable<number | boolean>): this {
    for (const number of numbers) this.word(Math.floor(Number(number) * STEPS + OFFSET))
    return this
  }
}

/** Whether a sun's direct light is three's own, which the light loop never sees. */
export const isNativeSun = (light: LightObject): boolean => light.kind === 'sun' && light.shadow === true

/** Leaves out the pixels of maps, which Node cannot always read. `shapes` keeps the prints of shared geometry. */
export function piecePrint(piece: Piece, shapes: Map<Uint32Array, number>, origin: Vector3): number {
  const { geometry, corners, casts, shaded, receives } = piece
  if (!shapes.has(corners)) {
    const shape = new Digest()
    const point = new Vector3()
    for (const vertex of corners) shape.numbers(point.fromBufferAttribute(geometry.attributes.position, vertex))
    shapes.set(corners, shape.value)
  }
  const matrix = new Matrix4().makeTranslation(-origin.x, -origin.y, -origin.z).multiply(piece.matrix)
  const { color, map, side = 0, alphaTest = 0, metalness = 0 } = piece.material as Partial<MeshStandardMaterial>
  return new Digest()
    .word(shapes.get(corners)!)
    .numbers([...matrix.elements, casts, shaded, receives, !!map, side, alphaTest, metalness, ...(color ?? [])]).value
}

export function lightPrint(light: LightObject, origin: Vector3): number {
  const { kind, color, intensity, source } = light
  const digest = new Digest()
    .word(kind.length)
    .word(kind.charCodeAt(0))
    .numbers([...color, intensity])
  if (kind === 'ambient') return digest.value
  digest.numbers([...source.direction, isNativeSun(light)])
  if (kind === 'sun') return digest.value
  return digest.numbers([
    ...source.position.clone().sub(origin),
    light.range,
    source.decay,
    source.angle,
    source.penumbra,
  ]).value
}
