import fc from 'fast-check'
import { Light } from 'footlight'
import { renderGame } from 'footlight/testing'
import * as THREE from 'three'
import { expect, test } from 'vitest'
import { consoleSink } from '../src/kernel/log.js'
import type { LightObject } from '../src/lighting/light-node.js'
import { createVolumeGeometry } from '../src/lighting/stencil/volume-geometry.js'

const SIDES = [THREE.FrontSide, THREE.BackSide, THREE.DoubleSide]
const triangles = (geometry: THREE.BufferGeometry): number => geometry.index!.count / 3

test('a volume is closed for any soup of triangles, whichever of them face the light', () => {
  // Few places, so that edges are shared by one, two or many triangles.
  const place = fc.array(fc.integer({ min: 0, max: 1 }), { minLength: 3, maxLength: 3 })
  const soup = fc.array(fc.tuple(place, place, place), { minLength: 1, maxLength: 40 })
  const property = fc.property(soup, fc.constantFrom(...SIDES), fc.func(fc.boolean()), (corners, side, faces) => {
    const source = new THREE.BufferGeometry().setAttribute(
      'position',
      new THREE.Float32BufferAttribute(corners.flat(2), 3),
    )
    const { attributes, index } = createVolumeGeometry(source, side)
    const name = (vertex: number): string => {
      const at = [attributes.position, attributes.positionB, attributes.positionC][vertex % 3]
      const stays = vertex % 6 < 3 && faces(Math.floor(vertex / 6))
      return `${at.getX(vertex)}${at.getY(vertex)}${at.getZ(vertex)}${stays ? 'near' : 'far'}`
    }
    const edges = Array.from(index!.array, (vertex, i) => [
      name(vertex),
      name(index!.getX(i % 3 === 2 ? i - 2 : i + 1)),
    ])
    expect(edges.map(([a, b]) => a + b).toSorted()).toEqual(edges.map(([a, b]) => b + a).toSorted())
  })
  fc.assert(property, { seed: 4, numRuns: 200 })
})

test('split vertices are joined, so that a solid has two caps for each face and one quad for each edge', () => {
  expect(triangles(createVolumeGeometry(new THREE.BoxGeometry(), THREE.FrontSide))).toBe(12 * 2 + 18 * 2)
  for (const solid of [new THREE.SphereGeometry(), new THREE.TorusKnotGeometry(), new THREE.CylinderGeometry()]) {
    expect(triangles(createVolumeGeometry(solid, THREE.FrontSide))).toBe(triangles(solid) * 5)
  }
})

test('past eight stencil shadows the farthest lights use the atlas, with one warning', async () => {
  const distances = [90, 80, 1, 2, 3, 4, 5, 6, 7, 8]
  const lights = (shadow: boolean | 'stencil') => (
    <>
      {distances.map((x) => (
        <Light key={x} name={`at ${x}`} position={[x, 0, 0]} range={5} shadow={shadow} />
      ))}
    </>
  )
  const game = await renderGame(lights(false))
  const { log, stats } = game.engine
  const heard: unknown[] = []
  log.removeSink(consoleSink)
  log.addSink((entry) => heard.push(entry))
  const source = (x: number) => (game.actor(`at ${x}`) as LightObject).source
  await game.rerender(lights('stencil'))
  await game.step(3)
  expect(distances.filter((x) => source(x).shadow)).toEqual([90, 80])
  expect(distances.map((x) => source(x).marks.x).toSorted((a, b) => a - b)).toEqual([0, 0, 1, 2, 3, 4, 5, 6, 7, 8])
  expect(stats.shadows).toBe(10)
  expect(heard).toHaveLength(1)

  await game.rerender(lights(false))
  await game.step(1)
  expect(distances.filter((x) => source(x).marks.x > 0 || source(x).shadow)).toEqual([])
  await game.unmount()
})
