import { Euler, Matrix3, Matrix4, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { Daylight } from '../src/effects/sky/daylight.js'

test.each([
  [0, 0],
  [7.3, 1],
  [12, -2.5],
  [19, 0.36],
])("at hour %d and yaw %d the sun and the stars are where three's rotations put them", (hour, yaw) => {
  const daylight = new Daylight()
  daylight.place(hour, yaw)
  const turn = new Matrix4().makeRotationFromEuler(new Euler(((12 - hour) / 12) * Math.PI, yaw - 0.36, -0.6, 'YZX'))
  expect(daylight.sun.distanceTo(new Vector3(0, 1, 0).applyMatrix4(turn))).toBeLessThan(1e-12)
  const { elements } = new Matrix3().setFromMatrix4(turn).invert()
  expect(daylight.heavens.elements).toEqual(elements.map((each) => expect.closeTo(each, 12)))
})
