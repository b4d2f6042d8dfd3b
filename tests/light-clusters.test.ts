import fc from 'fast-check'
import { Box3, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { Clusters } from '../src/lighting/clusters.js'
import { ALL_ROUND, Reach } from '../src/lighting/reach.js'
import { reachesBox } from '../src/lighting/reaches-box.js'
import { lightsAt } from './read-clusters.js'

const FORWARD = new Vector3(0, 0, -1)

const between = (min: number, max: number) => fc.nat(10_000).map((n) => min + ((max - min) * n) / 10_000)
const vector = (size: number) =>
  fc.tuple(between(-size, size), between(-size, size), between(-size, size)).map((xyz) => new Vector3(...xyz))
const direction = vector(1)
  .filter((v) => v.length() > 0.01)
  .map((v) => v.normalize())
const angle = fc.oneof(fc.constant(ALL_ROUND), between(0.05, Math.PI / 2))
const radius = fc.oneof({ arbitrary: between(0.1, 8), weight: 8 }, between(8, 400), fc.constant(Infinity))
const light = (world: number) => fc.record({ position: vector(world), direction, radius, angle }).map(reach)

function reach(fields: Partial<Reach>): Reach {
  return Object.assign(new Reach(), fields)
}

function reaches({ position, direction: axis, radius: range, angle: cone }: Reach, point: Vector3): boolean {
  const offset = point.clone().sub(position)
  return offset.length() < range && offset.angleTo(axis) <= cone
}

function torches(count: number, place: (i: number) => [number, number, number]): Reach[] {
  return Array.from({ length: count }, (_, i) => reach({ position: new Vector3(...place(i)), radius: 4.5 }))
}

test.each([5, 60, 5000])('in a world of ±%i m, a cell lists every light that reaches it, once', (world) => {
  const clusters = new Clusters()
  const offsets = fc.array(fc.tuple(direction, between(0.5, 0.9999)), { minLength: 8, maxLength: 8 })
  fc.assert(
    fc.property(
      fc.array(light(world), { maxLength: 40, size: 'max' }),
      vector(world),
      offsets,
      (lights, eye, tries) => {
        clusters.build(lights, eye, FORWARD)
        for (const { position, radius: range, direction: axis } of lights) {
          for (const [way, share] of [...tries, [axis, 0.9999] as const]) {
            const point = position.clone().addScaledVector(way, share * Math.min(range, 1000))
            const listed = lightsAt(clusters, point)
            const missing = lights.filter((each, i) => reaches(each, point) && !listed.includes(i + 1))
            if (missing.length > 0 || new Set(listed).size < listed.length) return false
          }
        }
        return true
      },
    ),
    { seed: 1, numRuns: 60 },
  )
})

test('a thousand lights on one point are all listed there', () => {
  const clusters = new Clusters()
  clusters.build(
    torches(1000, (i) => [i / 1000, 0, 0]),
    new Vector3(),
    FORWARD,
  )
  expect(new Set(lightsAt(clusters, new Vector3(0, 1, 0))).size).toBe(1000)
})

test('lists near the viewer stay short, however wide or tall the world', () => {
  const floor = torches(256, (i) => [(i % 16) * 3.7 - 28, 2, (i >> 4) * 3.7 - 28])
  const country = torches(768, (i) => [(i % 32) * 131 - 2000, 2, (i >> 5) * 173 - 2000])
  const storeys = torches(768, (i) => [((i * 7) % 56) - 28, 12 * (1 + (i % 20)), ((i * 13) % 56) - 28])
  for (const lights of [floor, [...floor, ...country], [...floor, ...storeys]]) {
    const clusters = new Clusters()
    clusters.build(lights, new Vector3(0, 2, 20), FORWARD)
    let listed = 0
    let reaching = 0
    for (let i = 0; i < 400; i++) {
      const point = new Vector3((i % 20) * 2.3 - 23, 0, Math.floor(i / 20) * 2.3 - 23)
      listed += lightsAt(clusters, point).length
      reaching += lights.filter((each) => reaches(each, point)).length
    }
    expect(listed / reaching).toBeLessThan(1.8)
  }
})

test('the fine grid follows the viewer only through a world too large for it', () => {
  const clusters = new Clusters()
  const [here, there] = [new Vector3(), new Vector3(500, 0, 0)]
  const follows = (spacing: number): boolean[] => {
    const lights = torches(2, (i) => [i * spacing, 0, i * spacing])
    clusters.build(lights, here, FORWARD)
    return [here, there].map((eye) => clusters.update(lights, eye, FORWARD))
  }
  expect(follows(10)).toEqual([false, false])
  expect(follows(1000)).toEqual([false, true])
})

test('the lists stay right as some lights rove among still ones', () => {
  const moves = fc.array(fc.tuple(fc.oneof({ arbitrary: fc.nat(2), weight: 6 }, fc.nat(19)), light(25)), {
    minLength: 15,
    maxLength: 15,
  })
  fc.assert(
    fc.property(fc.array(light(10), { minLength: 20, maxLength: 20 }), moves, (lights, changes) => {
      const clusters = new Clusters()
      clusters.build(lights, new Vector3(), FORWARD)
      return changes.every(([moved, { position, direction: axis, radius: range, angle: cone }]) => {
        Object.assign(lights[moved], { position, direction: axis, radius: range, angle: cone, reshaped: true })
        clusters.update(lights, new Vector3(), FORWARD)
        return lights.every((each, i) => {
          const point = each.position.clone().addScaledVector(each.direction, 0.99 * Math.min(each.radius, 50))
          return lightsAt(clusters, point).filter((number) => number === i + 1).length === 1
        })
      })
    }),
    { seed: 1, numRuns: 20 },
  )
})

test('a light touches a box when a search of the box finds a lit point, and not when it finds none near', () => {
  const STEPS = 12
  const lights = fc.record({ position: vector(3), direction, radius: between(1, 6), angle }).map(reach)
  fc.assert(
    fc.property(lights, vector(2), vector(2), (each, a, b) => {
      const box = new Box3().setFromPoints([a, b])
      const size = box.getSize(new Vector3())
      const slack = size.length() / STEPS / 2 + 1e-4
      let lit = false
      let near = false
      for (let i = 0; i < (STEPS + 1) ** 3; i++) {
        const point = new Vector3(i % 13, Math.floor(i / 13) % 13, Math.floor(i / 169))
        point.multiply(size).divideScalar(STEPS).add(box.min)
        const offset = point.clone().sub(each.position)
        const outside = Math.min(Math.PI / 2, offset.angleTo(each.direction) - each.angle)
        lit ||= reaches(each, point)
        near ||= offset.length() < each.radius + slack && (outside < 0 || offset.length() * Math.sin(outside) < slack)
      }
      return reachesBox(each, box) ? near : !lit
    }),
    { seed: 1, numRuns: 300 },
  )
})
