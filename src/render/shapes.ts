import {
  BoxGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  PlaneGeometry,
  SphereGeometry,
  Vector3,
  type BufferGeometry,
} from 'three'
import { readPoint, type Point } from '../math/point.js'

export const SHAPES = ['box', 'sphere', 'cylinder', 'capsule', 'plane'] as const

export type Shape = (typeof SHAPES)[number]

const SIDES = 32

/** A shape of a given size: a geometry that many sizes share, and the scale that gives this one. */
export interface SizedShape {
  readonly key: string
  readonly scale: Vector3
  create(): BufferGeometry
}

export function readSize(size: Point | number, target = new Vector3()): Vector3 {
  if (typeof size === 'number') return target.setScalar(size)
  // Two numbers are a plane's width and depth.
  return 'length' in size && size.length === 2 ? target.set(size[0], 1, size[1]) : readPoint(size, target)
}

export function sizeShape(shape: Shape, size: Vector3): SizedShape {
  const scale = size.clone()
  switch (shape) {
    case 'box':
      return { key: shape, scale, create: () => new BoxGeometry() }
    case 'sphere':
      return { key: shape, scale, create: () => new SphereGeometry(0.5, SIDES, SIDES / 2) }
    case 'cylinder':
      return { key: shape, scale, create: () => new CylinderGeometry(0.5, 0.5, 1, SIDES) }
    case 'plane':
      return { key: shape, scale: scale.setY(1), create: () => new PlaneGeometry().rotateX(-Math.PI / 2) }
    case 'capsule': {
      // Stretching would make its ends oval, so each proportion has its own geometry.
      const height = Number(Math.max(1, size.y / size.x || 1).toPrecision(4))
      const create = (): BufferGeometry => new CapsuleGeometry(0.5, height - 1, SIDES / 4, SIDES)
      return { key: `capsule ${height}`, scale: scale.setY(size.y / height), create }
    }
  }
}
