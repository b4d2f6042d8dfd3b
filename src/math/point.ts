import type { Vector3, Vector3Like } from 'three'

/** A place or direction in metres: `[x, y, z]`, a Vector3 or `{ x, y, z }`. */
export type Point = readonly number[] | Vector3Like

export function readPoint(point: Point, target: Vector3): Vector3 {
  return 'x' in point ? target.copy(point) : target.set(point[0], point[1], point[2])
}

/** Whether a value from untyped code is a point of three finite numbers. */
export function isPoint(value: unknown): value is Point {
  if (typeof value !== 'object' || value === null) return false
  const { x, y, z, 0: a, 1: b, 2: c } = value as Record<string, unknown>
  return 'x' in value
    ? Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(z)
    : Number.isFinite(a) && Number.isFinite(b) && Number.isFinite(c)
}
