import fc from 'fast-check'
import { portableMath } from 'footlight/core'
import { Euler, Object3D, Quaternion } from 'three'
import { expect, test } from 'vitest'
import { linkPortably } from '../src/math/linked-euler.js'
import { slerp } from '../src/math/portable-turns.js'

const RUNS = { seed: 8, numRuns: 300 }
/** Spread evenly, where `fc.double` would crowd round 0. */
const between = (min, max) => fc.noBias(fc.nat(2 ** 30)).map((n) => min + ((max - min) * n) / 2 ** 30)
const angle = between(-7, 7)
const orders = fc.constantFrom('XYZ', 'YZX', 'ZXY', 'XZY', 'YXZ', 'ZYX')
const near = (values) => values.map((value) => expect.closeTo(value, 11))

test.each([
  ['sin', [between(-1e4, 1e4)]],
  ['cos', [between(-1e4, 1e4)]],
  ['tan', [angle]],
  ['asin', [between(-1, 1)]],
  ['acos', [between(-1, 1)]],
  ['atan', [angle]],
  ['atan2', [angle, angle]],
  ['exp', [between(-700, 700)]],
  ['log', [between(1e-9, 50)]],
  ['pow', [between(0.01, 9), fc.oneof(between(-3, 3), fc.integer({ min: -9, max: 9 }))]],
  ['hypot', [angle, angle]],
  ['hypot', [angle, angle, angle]],
])("%s is within 2e-15 of Math's, relatively", (name, ranges) => {
  const error = (args) => Math.abs(portableMath[name](...args) / Math[name](...args) - 1)
  fc.assert(
    fc.property(fc.tuple(...ranges), (args) => error(args) < 2e-15),
    RUNS,
  )
})

test('zeros, infinities and NaN give what Math gives', () => {
  const odd = [0, -0, 1, -1, Infinity, -Infinity, NaN]
  for (const y of odd) for (const x of odd) expect(portableMath.atan2(y, x)).toBe(Math.atan2(y, x))
  for (const name of ['sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'exp', 'log'])
    for (const x of [0, Infinity, -Infinity, NaN]) expect(portableMath[name](x), `${name}(${x})`).toBe(Math[name](x))
  expect([portableMath.pow(0, 0), portableMath.pow(-2, 3), portableMath.pow(0, 0.5)]).toEqual([1, -8, 0])
})

test("rotation and quaternion follow each other as three's do, in every order and at the poles", () => {
  const part = fc.oneof(angle, fc.constantFrom(0, Math.PI / 2, -Math.PI / 2))
  const sines = ({ x, y, z }) => [x, y, z].flatMap((value) => [Math.sin(value), Math.cos(value)])
  const property = fc.property(part, part, part, orders, (x, y, z, order) => {
    const [ours, theirs] = [new Object3D(), new Object3D()]
    linkPortably(ours)
    for (const { rotation } of [ours, theirs]) rotation.set(x, y, z, order)
    expect(ours.quaternion.toArray()).toEqual(near(theirs.quaternion.toArray()))
    for (const { quaternion } of [ours, theirs]) quaternion.copy(theirs.quaternion)
    expect(sines(ours.rotation)).toEqual(near(sines(theirs.rotation)))
  })
  fc.assert(property, RUNS)
})

test("a rotation that is kept, copied or partly written is as up to date as three's", () => {
  const small = between(-1.4, 1.4)
  const steps = [
    (object, value) => object.rotateY(value),
    (object, value) => object.rotateX(value / 4),
    (object, value) => (object.rotation.z = value),
    (object) => object.rotation.reorder('YXZ'),
    (object) => (object.rotation.order = 'ZXY'),
    (object, value) => object.rotation.copy(new Euler(value, 0.2, 0.1)),
  ]
  const property = fc.property(fc.array(fc.tuple(fc.constantFrom(...steps), small), { maxLength: 5 }), (script) => {
    const [ours, theirs] = [new Object3D(), new Object3D()]
    linkPortably(ours)
    const kept = ours.rotation
    for (const [step, value] of script) for (const object of [ours, theirs]) step(object, value)
    const angleTo = (euler) => new Quaternion().setFromEuler(euler).angleTo(theirs.quaternion)
    for (const euler of [new Euler().copy(kept), kept.clone(), JSON.parse(JSON.stringify(kept))])
      expect(angleTo(euler)).toBeLessThan(1e-3)
    expect(kept).toBeInstanceOf(Euler)
    expect(kept.order).toBe(theirs.rotation.order)
  })
  fc.assert(property, RUNS)
})

test("slerp agrees with three's", () => {
  const turn = fc.tuple(angle, angle, angle).map((angles) => new Quaternion().setFromEuler(new Euler(...angles)))
  const property = fc.property(turn, turn, between(0, 1), (from, to, share) => {
    expect(slerp(from.clone(), to, share).toArray()).toEqual(near(from.clone().slerp(to, share).toArray()))
  })
  fc.assert(property, RUNS)
})
