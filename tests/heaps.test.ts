import fc from 'fast-check'
import { consoleSink, createEngine } from 'footlight/core'
import { expect, test } from 'vitest'

test('dumps, totals and peaks match a plain list through any run of allocations, frees and destructions', () => {
  const operation = fc.tuple(
    fc.constantFrom('allocate', 'allocate', 'free', 'destroy'),
    fc.constantFrom('a', 'b'),
    fc.nat(99),
  )
  fc.assert(
    fc.property(fc.array(operation, { maxLength: 60 }), (operations) => {
      const { heaps } = createEngine()
      const all = []
      let [peakBytes, peakCount] = [0, 0]
      for (const [what, heap, n] of operations) {
        if (what === 'allocate') {
          const item = { info: { heap, kind: 'thing', name: `${all.length}`, bytes: n }, live: true, disposals: 0 }
          item.allocation = heaps.open(heap).allocate('thing', item.info.name, n, () => item.disposals++)
          all.push(item)
        } else if (what === 'destroy') {
          heaps.destroy(heap)
          for (const item of all) if (item.info.heap === heap) item.live = false
        } else if (all.length > 0) {
          all[n % all.length].allocation.free()
          all[n % all.length].live = false
        }
        const live = all.filter((item) => item.live).map((item) => item.info)
        const bytes = live.reduce((sum, info) => sum + info.bytes, 0)
        peakBytes = Math.max(peakBytes, bytes)
        peakCount = Math.max(peakCount, live.length)
        expect(heaps.dump().toSorted((a, b) => a.name - b.name)).toEqual(live)
        expect(heaps.dump('a')).toEqual(live.filter((info) => info.heap === 'a'))
        expect({ ...heaps.totals }).toEqual({ count: live.length, bytes, peakCount, peakBytes })
        expect(all.map((item) => item.disposals)).toEqual(all.map((item) => (item.live ? 0 : 1)))
      }
    }),
    { seed: 3 },
  )
})

test('destroying a heap frees newest first, and goes on past a disposer that throws', () => {
  const engine = createEngine()
  engine.log.removeSink(consoleSink)
  const heap = engine.heaps.create('level')
  const freed = []
  heap.allocate('body', 'crate', 1, () => freed.push('crate'))
  heap.allocate('body', 'broken', 1, () => JSON.parse('{'))
  heap.allocate('joint', 'hinge', 1, () => freed.push('hinge'))
  const walked = []
  engine.heaps.walk(({ name }) => walked.push(name))
  heap.destroy()
  expect([walked, freed, engine.heaps.names]).toEqual([['crate', 'broken', 'hinge'], ['hinge', 'crate'], []])
  expect(engine.log.entries[0].message).toContain('Freeing body "broken" on the heap "level" failed')
  expect(() => heap.allocate('body', 'late', 1)).toThrow('the heap "level" was destroyed')
})

test('a second heap of one name, and a size that is no size, are refused', () => {
  const { heaps } = createEngine()
  const heap = heaps.create('level')
  expect(() => heaps.create('level')).toThrow('already a heap "level"')
  expect(() => heap.allocate('buffer', 'odd', NaN)).toThrow('NaN bytes')
})
