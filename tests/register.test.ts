import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Register } from '../src/memory/register.js'

test('a register holds what a Set would, in the same order', () => {
  const things = Array.from({ length: 8 }, (_, id) => ({ id }))
  const property = fc.property(fc.array(fc.tuple(fc.boolean(), fc.constantFrom(...things))), (changes) => {
    const [register, set] = [new Register<{ id: number }>(), new Set<{ id: number }>()]
    for (const [adds, thing] of changes) {
      if (adds) [register, set].forEach((each) => each.add(thing))
      else expect(register.delete(thing)).toBe(set.delete(thing))
      expect([register.size, [...register]]).toEqual([set.size, [...set]])
      expect(register.get(thing.id)).toBe(adds ? thing : undefined)
    }
  })
  fc.assert(property, { seed: 1 })
})
