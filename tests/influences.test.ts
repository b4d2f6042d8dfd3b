import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Influences } from '../src/assets/influences.js'

test('a vertex keeps the four joints that sorting would, and its neighbours keep none', () => {
  const property = fc.property(fc.uniqueArray(fc.integer({ min: 1, max: 64 }), { maxLength: 9 }), (pulls) => {
    const influences = new Influences(3)
    for (const pull of pulls) influences.add(1, pull, pull / 64)
    const kept = [...pulls.toSorted((a, b) => b - a), 0, 0, 0, 0].slice(0, 4)
    expect([...influences.indices]).toEqual([0, 0, 0, 0, ...kept, 0, 0, 0, 0])
    expect(influences.normalize(1, 99)).toBe(kept.reduce((sum, pull) => sum + pull) / 64)
    expect(influences.weights.reduce((sum, weight) => sum + weight)).toBeCloseTo(1)
  })
  fc.assert(property, { seed: 6 })
})
