import type { Box3, Sphere } from 'three'

/** Whether two axis-aligned boxes share a point. Touching counts; an empty box overlaps nothing. */
export function boxesOverlap(a: Box3, b: Box3): boolean {
  return !a.isEmpty() && !b.isEmpty() && a.intersectsBox(b)
}

/** Whether two spheres share a point. Touching counts; an empty sphere overlaps nothing. */
export function spheresOverlap(a: Sphere, b: Sphere): boolean {
  return !a.isEmpty() && !b.isEmpty() && a.intersectsSphere(b)
}

/** Whether an axis-aligned box and a sphere share a point. Touching counts; empty shapes overlap nothing. */
export function boxOverlapsSphere(box: Box3, sphere: Sphere): boolean {
  return !box.isEmpty() && !sphere.isEmpty() && box.intersectsSphere(sphere)
}
