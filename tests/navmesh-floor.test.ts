import { createRandom } from 'footlight/core'
import { BufferAttribute, BufferGeometry, Mesh, Raycaster, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { Floor } from '../src/navigation/mesh/floor.js'

const REACH = 1.5

test.each([0, 1, 2000])("among %i triangles a point settles where three's ray from above lands", (count) => {
  const random = createRandom(count)
  const width = Math.sqrt(count) / 2
  const place = () => new Vector3(random() * width, random() * 6, random() * width)
  const near = (centre) => centre.toArray().map((value) => value + random() * 2 - 1)
  const corners = Array.from({ length: count }, place).flatMap((centre) => [centre, centre, centre].flatMap(near))
  const triangles = Float32Array.from(corners)
  const mesh = new Mesh(new BufferGeometry().setAttribute('position', new BufferAttribute(triangles, 3)))
  const floor = new Floor(triangles)
  let found = 0
  for (let i = 0; i < 500; i++) {
    const point = place()
    const above = point.clone().setY(point.y + REACH)
    const [hit] = new Raycaster(above, new Vector3(0, -1, 0), 0, 2 * REACH).intersectObject(mesh)
    const height = (hit?.point ?? point).y
    expect(floor.settle(point, REACH)).toBe(hit !== undefined)
    expect(point.y).toBeCloseTo(height, 5)
    if (hit) found++
  }
  expect(found).toBeGreaterThanOrEqual(Math.floor(count / 20))
})
