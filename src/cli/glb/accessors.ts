import type { Accessor, Document, TypedArray } from '@gltf-transform/core'

const TYPES = { 1: 'SCALAR', 2: 'VEC2', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' } as const

export const createAccessor = (document: Document, array: TypedArray, size: number): Accessor =>
  document
    .createAccessor()
    .setType(TYPES[size as keyof typeof TYPES])
    .setArray(array)

/** An accessor's numbers where they are floats, to be changed in place. */
export function floatsOf(accessor: Accessor | null | undefined): Float32Array | undefined {
  const array = accessor?.getArray()
  return array instanceof Float32Array ? array : undefined
}

/** Scales `size` numbers to a length of 1, or says that they have no direction. */
export function makeUnit(values: Float32Array, at: number, size: number): boolean {
  let squared = 0
  for (let i = 0; i < size; i++) squared += values[at + i] ** 2
  if (!(squared > 0)) return false
  if (Math.abs(squared - 1) > 1e-6) for (let i = 0; i < size; i++) values[at + i] /= Math.sqrt(squared)
  return true
}
