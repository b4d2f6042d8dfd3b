import fc from 'fast-check'
import { Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { readModelData } from './corpus.js'
import { meshesOf, pose, trianglesOf } from './x-measure.js'
import { HEADER, IDENTITY, moved, triangle } from './x-writer.js'

const read = (text) => readModelData(HEADER + text)
const keys = (type, ...list) =>
  `AnimationKey { ${type}; ${list.length}; ${list.map(([tick, ...values]) => `${tick};${values.length};${values.join()};;`).join()} }`
const set = (name, frame, ...lists) =>
  `AnimationSet ${name} { Animation { { ${frame} } AnimationOptions { 1; 0; } ${lists.join('')} } }`
const slide = (...ticks) => keys(2, ...ticks.map((tick, i) => [tick, i, 0, 0]))
const weights = (bone, pairs, offset = IDENTITY) =>
  `SkinWeights { "${bone}"; ${Object.keys(pairs).length}; ${Object.keys(pairs).join()}; ${Object.values(pairs).join()}; ${offset} }`
const posedPoints = (scene) =>
  trianglesOf(scene, { posed: true }).flatMap(({ points }) => points.map((point) => [...point]))
const near = (values) => values.map((value) => (Array.isArray(value) ? near(value) : expect.closeTo(value, 4)))

describe('keys', () => {
  test('rotation, scale and position keys pose a frame as the matrix of the same motion does', async () => {
    const part = fc.integer({ min: 1, max: 9 }).chain((size) => fc.constantFrom(size / 4, -size / 4))
    const vector = fc.tuple(part, part, part)
    const property = fc.asyncProperty(vector, part, vector, vector, async (direction, angle, scale, position) => {
      const axis = new Vector3(...direction).normalize()
      const rows = scale.map((size, i) => new Vector3().setComponent(i, size).applyAxisAngle(axis, angle))
      const matrix = [...rows.flatMap((row) => [...row, 0]), ...position, 1]
      const inverse = [Math.cos(angle / 2), ...axis.clone().multiplyScalar(-Math.sin(angle / 2))]
      const parts = [keys(0, [0, ...inverse]), keys(1, [0, ...scale]), keys(2, [0, ...position])]
      const expected = rows[1]
        .clone()
        .add(rows[2])
        .add(new Vector3(...position))
      for (const lists of [parts, [keys(3, [0, ...matrix])], [keys(4, [0, ...matrix])]]) {
        const { scene, clips } = await read(`Frame a {} ${set('', 'a', ...lists)}`)
        pose(scene, clips[0], 0)
        expect([...scene.children[0].localToWorld(new Vector3(0, 1, -1))]).toEqual(
          near([expected.x, expected.y, -expected.z]),
        )
      }
    })
    await fc.assert(property, { seed: 1, numRuns: 30 })
  })

  test.each([
    ['the stated rate', 'AnimTicksPerSecond { 10; }', [5, 25], 2],
    ["DirectX's rate", '', [160, 4960], 1],
    ['30 a second where they are frame numbers', '', [1, 2, 3, 4], 0.1],
  ])('ticks run at %s, from time 0', async (_, rate, ticks, duration) => {
    const { clips } = await read(`Frame a {} ${rate} ${set('go', 'a', slide(...ticks))}`)
    expect([clips[0].tracks[0].times[0], clips[0].duration]).toEqual(near([0, duration]))
  })

  test('each set takes the rate before it and a name of its own, and an empty one is no clip', async () => {
    const at = (rate) => `AnimTicksPerSecond { ${rate}; } ${set('go', 'a.b', slide(0, 20))}`
    const { clips } = await read(`Frame a.b {} ${at(10)} ${at(20)} AnimationSet none {}`)
    const found = clips.map(({ name, duration, tracks }) => [name, duration, tracks[0].name])
    expect(found).toEqual([
      ['go', 2, 'ab.position'],
      ['go_1', 1, 'ab.position'],
    ])
  })

  test('keys are sorted, and the last at one time wins', async () => {
    const { clips } = await read(`Frame a {} AnimTicksPerSecond { 1; } ${set('', 'a', slide(2, 0, 2))}`)
    expect([[...clips[0].tracks[0].times], [...clips[0].tracks[0].values]]).toEqual([
      [0, 2],
      [1, 0, 0, 2, 0, 0],
    ])
  })

  test('a file of clips alone keeps its tracks', async () => {
    const { scene, clips, warnings } = await read(set('go', 'Bip01 Head', slide(0, 4800)))
    expect([scene.children[0].name, clips[0].tracks[0].name, warnings]).toEqual([
      'Bip01_Head',
      'Bip01_Head.position',
      [],
    ])
  })

  test('keys replace all of a sheared frame', async () => {
    const shear = 'FrameTransformMatrix { 1,0,0,0, 1,1,0,0, 0,0,1,0, 5,0,0,1;; }'
    const { scene, clips } = await read(
      `Frame a { ${shear} ${triangle()} } ${set('', 'a', keys(4, [0, ...IDENTITY.match(/\d/g)]))}`,
    )
    expect(posedPoints(scene)).toEqual(
      near([
        [5, 0, -1],
        [6, 0, -1],
        [6, 1, -1],
      ]),
    )
    pose(scene, clips[0], 0)
    expect(posedPoints(scene)).toEqual(
      near([
        [0, 0, -1],
        [1, 0, -1],
        [0, 1, -1],
      ]),
    )
  })
})

describe('skins', () => {
  test('a vertex goes through its offset and its bone; one with no bone follows its frame', async () => {
    const skin = weights('arm', { 0: 1 }, '1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,2,1;;') + weights('gone', { 1: 1 })
    const { scene, warnings } = await read(
      `Frame body { ${moved(10, 0, 0)} ${triangle(skin)} } Frame arm { ${moved(0, 5, 0)} }`,
    )
    expect(posedPoints(scene)).toEqual(
      near([
        [0, 5, -3],
        [11, 0, -1],
        [10, 1, -1],
      ]),
    )
    expect(warnings).toEqual([expect.stringContaining('the bone "gone" has no frame')])
    for (const bone of meshesOf(scene)[0].skeleton.bones) expect(scene.getObjectByName(bone.name).isBone).toBe(true)
  })

  test('the four strongest bones are kept, and their weights add up to 1', async () => {
    const pulls = [0.05, 0.3, 0.1, 0.2, 0.15, 0.2]
    const bones = pulls.map((_, i) => `Frame b${i} { ${moved(i, 0, 0)} }`).join('')
    const { scene } = await read(bones + triangle(pulls.map((pull, i) => weights(`b${i}`, { 0: pull })).join('')))
    expect(posedPoints(scene)[0][0]).toBeCloseTo((0.3 * 1 + 0.2 * 3 + 0.15 * 4 + 0.2 * 5) / 0.85)
  })

  test('each copy of a rig has its own bones, and a clip moves them all', async () => {
    const rig = `Frame rig { Frame bone {} ${triangle(weights('bone', { 0: 1, 1: 1, 2: 1 }))} }`
    const copies = `Frame a { ${moved(10, 0, 0)} { rig } } Frame b { ${moved(20, 0, 0)} { rig } }`
    const { scene, clips } = await read(rig + copies + set('', 'bone', slide(0, 4800)))
    pose(scene, clips[0], 0.5)
    expect([posedPoints(scene)[0][0], posedPoints(scene)[3][0]]).toEqual(near([10.5, 20.5]))
  })
})
