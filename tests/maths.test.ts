import fc from 'fast-check'
import { boxesOverlap, boxOverlapsSphere, createEngine, createRandom, spheresOverlap } from 'footlight/core'
import { Box3, Euler, Matrix4, Quaternion, Sphere, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { suggest } from '../src/formats/near-names.js'
import { transformBox } from '../src/math/transform-box.js'
import { blendTurn, ROTATION } from '../src/scene/motion.js'

// Whole numbers make touching exact, and common.
const point = fc.tuple(...[0, 1, 2].map(() => fc.integer({ min: -3, max: 3 }))).map((xyz) => new Vector3(...xyz))
const box = fc.tuple(point, point).map((corners) => new Box3().setFromPoints(corners))
const sphere = fc.tuple(point, fc.integer({ min: 0, max: 4 })).map(([centre, radius]) => new Sphere(centre, radius))
const lattice = ({ min, max }) => {
  const points = []
  for (let x = min.x; x <= max.x; x++)
    for (let y = min.y; y <= max.y; y++) for (let z = min.z; z <= max.z; z++) points.push(new Vector3(x, y, z))
  return points
}
const check = (...args) => fc.assert(fc.property(...args), { seed: 2, numRuns: 500 })

describe('overlap', () => {
  test('boxes overlap when they share a lattice point', () => {
    check(box, box, (a, b) => boxesOverlap(a, b) === lattice(a).some((p) => b.containsPoint(p)))
  })

  test('a box and a sphere overlap when a lattice point of the box is in the sphere', () => {
    check(box, sphere, (a, b) => boxOverlapsSphere(a, b) === lattice(a).some((p) => p.distanceTo(b.center) <= b.radius))
  })

  test('spheres overlap when their centres are within the sum of their radii', () => {
    check(sphere, sphere, (a, b) => spheresOverlap(a, b) === a.center.distanceTo(b.center) <= a.radius + b.radius)
  })

  test('touching counts, and empty shapes overlap nothing', () => {
    const unit = new Box3(new Vector3(), new Vector3(1, 1, 1))
    const big = new Sphere(new Vector3(), 9)
    expect(boxesOverlap(unit, unit.clone().translate(new Vector3(1, 1, 1)))).toBe(true)
    expect(boxOverlapsSphere(unit, new Sphere(new Vector3(4, 5, 1), 5))).toBe(true)
    expect(spheresOverlap(big, new Sphere(new Vector3(10, 0, 0), 1))).toBe(true)
    expect([
      spheresOverlap(big, new Sphere()),
      boxOverlapsSphere(unit, new Sphere()),
      boxesOverlap(unit, new Box3()),
    ]).toEqual([false, false, false])
  })
})

test("a transformed box is three's", () => {
  check(box, point, point, (a, position, angles) => {
    const matrix = new Matrix4()
      .makeRotationFromEuler(new Euler(...angles))
      .scale(angles)
      .setPosition(position)
    const [ours, theirs] = [transformBox(a, matrix, new Box3()), a.clone().applyMatrix4(matrix)]
    return ours.min.distanceTo(theirs.min) + ours.max.distanceTo(theirs.max) < 1e-9
  })
})

test("a blended rotation is three's slerp", () => {
  check(point, point, fc.constantFrom(0.01, 0.05, 1), fc.integer({ min: 0, max: 8 }), (start, turn, size, eighths) => {
    const from = new Quaternion().setFromEuler(new Euler(...start))
    const to = new Quaternion().setFromEuler(new Euler(...start.clone().addScaledVector(turn, size)))
    const pose = [0, 0, 0, ...to]
    blendTurn(pose, ROTATION, [...from], 0, { alpha: eighths / 8 })
    return new Quaternion().fromArray(pose, ROTATION).angleTo(from.slerp(to, eighths / 8)) < 1e-4
  })
})

describe('random streams', () => {
  const draw = (random, count) => Array.from({ length: count }, random)

  test('a stream depends on its seed and name alone', () => {
    const [a, b] = [createEngine({ seed: 7 }), createEngine({ seed: 7 })]
    draw(b.random('other'), 99)
    const loot = draw(a.random('loot'), 5)
    expect(draw(b.random('loot'), 5)).toEqual(loot)
    expect(draw(createRandom(8, 'loot'), 5)).not.toEqual(loot)
    expect(draw(createRandom(7, 'loos'), 5)).not.toEqual(loot)
  })

  test('pairs are uniform over the unit square, within a stream and across neighbouring seeds', () => {
    const stream = createRandom(0)
    let seed = 0
    for (const next of [stream, () => createRandom(seed++)()]) {
      const bins = Array(100).fill(0)
      for (let i = 0; i < 10_000; i++) bins[Math.floor(next() * 10) * 10 + Math.floor(next() * 10)]++
      // The 99.9th percentile of chi-squared with 99 degrees of freedom.
      expect(bins.reduce((sum, count) => sum + (count - 100) ** 2 / 100, 0)).toBeLessThan(148.2)
    }
  })
})

test('a wrong name gets the nearest ones, or else a list', () => {
  expect(suggest('carte', ['crate', 'door', 'player'])).toBe('Did you mean "crate"?')
  expect(suggest('Guard', ['guard 1', 'door'])).toBe('Did you mean "guard 1"?')
  expect(suggest('zzz', ['crate', 'door'])).toBe('There are "crate", "door".')
})
