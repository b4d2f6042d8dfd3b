import { join } from 'node:path'
import { expect, test } from 'vitest'
import { corpus, expectedModels, readModelFile, withCorpus } from './corpus.js'
import { boxOf, meshesOf, trianglesOf } from './x-measure.js'

function expectBox(box, { min, max }, share) {
  const longest = Math.max(...max.map((value, i) => value - min[i]))
  const expected = [...min, ...max]
  const errors = [...box.min, ...box.max].map((value, i) => Math.abs(value - expected[i]))
  expect(Math.max(...errors) / longest).toBeLessThan(share)
}

withCorpus('real .x files', () => {
  test.each(expectedModels('x/'))(
    '%s has the expected shape, and faces the way its normals do',
    async (path, expected) => {
      const { scene, clips } = await readModelFile(join(corpus, path))
      const triangles = trianglesOf(scene)
      expect(triangles.length).toBe(expected.triangles)
      expectBox(boxOf(triangles), expected.bounds, 1e-4)
      expect(meshesOf(scene).some((mesh) => mesh.isSkinnedMesh)).toBe(expected.skinned)
      expect(clips.length).toBe(expected.clips)
      expect(clips.every((clip) => clip.validate())).toBe(true)

      const posed = expected.skinned ? trianglesOf(scene, { posed: true }) : triangles
      if (expected.posedBounds) expectBox(boxOf(posed), expected.posedBounds, 1e-3)
      const backwards = posed.filter(({ front, normals, points }) => {
        // These files' own normals are wrong: two sides of the cube point in, and the room is seen from inside.
        if (path.includes('test_cube')) return points[0].dot(front) < 0
        if (path.includes('lobby')) return points[0].dot(front) > 0
        return normals.every((normal) => normal.dot(front) < 0)
      })
      expect(backwards.length / posed.length).toBeLessThan(0.01)
    },
  )

  // These files hold their first pose twice: as matrices, and as rotation, scale and position keys.
  test.each(['minetest/character.x', 'assimp/BCN_Epileptic.X'])(
    'the first keys of %s match its frames',
    async (path) => {
      const { scene, clips } = await readModelFile(join(corpus, 'x', path))
      const turns = clips[0].tracks
        .filter(({ name }) => name.endsWith('.quaternion'))
        .map(({ name, values }) => {
          const rest = scene.getObjectByName(name.split('.')[0]).quaternion
          const key = rest.clone().fromArray(values)
          return { error: key.angleTo(rest), ifInverted: key.invert().angleTo(rest) }
        })
      expect(Math.max(...turns.map(({ error }) => error))).toBeLessThan(0.01)
      expect(Math.max(...turns.map(({ ifInverted }) => ifInverted))).toBeGreaterThan(1)
    },
  )
})
