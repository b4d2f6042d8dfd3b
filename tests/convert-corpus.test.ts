import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { expectFaithful, footlight, inspected, scratch } from './cli.js'
import { corpus, expectedModels, withCorpus } from './corpus.js'

const TOO_OLD = 'fbx/ufbx/maya_cube_6100_ascii.fbx'

function expectAsListed({ triangles, bounds, clips, bones }, expected) {
  expect({ triangles, clips: clips.length }).toEqual({ triangles: expected.triangles, clips: expected.clips })
  if (expected.skinned) expect(bones).toBeGreaterThan(0)
  const { min, max } = expected.bounds
  const longest = Math.max(...max.map((value, i) => value - min[i]))
  const errors = [...bounds.min, ...bounds.max].map((value, i) => Math.abs(value - [...min, ...max][i]))
  expect(Math.max(...errors)).toBeLessThan(longest * 1e-4)
}

withCorpus('converting real files', () => {
  test.each(expectedModels().filter(([path]) => path !== TOO_OLD))('%s stays as listed', async (path, expected) => {
    const [from, to] = [join(corpus, path), scratch()('model.glb')]
    await expectFaithful(from, to)
    const [before, after] = [await inspected(from), await inspected(to)]
    expectAsListed(before, expected)
    expectAsListed(after, expected)
    expect(after.bones).toBe(before.bones)
  })

  test('FBX 6100 is refused with its version, and nothing is written', async () => {
    const to = scratch()('model.glb')
    expect(await footlight('convert', join(corpus, TOO_OLD), to)).toEqual({
      code: 1,
      out: '',
      err: expect.stringMatching(/6100|6\.1/),
    })
    expect(existsSync(to)).toBe(false)
  })
})
