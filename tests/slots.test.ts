import { IDBFactory, IDBObjectStore } from 'fake-indexeddb'
import fc from 'fast-check'
import { createSaveSlots } from 'footlight/core'
import { readFileSync } from 'node:fs'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'

afterEach(() => {
  vi.unstubAllGlobals()
  vi.restoreAllMocks()
})

const stubDatabase = () => void vi.stubGlobal('indexedDB', new IDBFactory())

describe.each([
  ['in IndexedDB', stubDatabase],
  ['in Node', () => {}],
])('%s', (_, setUp) => {
  beforeEach(setUp)

  test('calls that do not wait for each other act as they would on a Map', async () => {
    const name = fc.constantFrom('quick', '__proto__', 'é 🙂')
    const call = fc.tuple(fc.constantFrom('write', 'read', 'remove'), name, fc.jsonValue({ maxDepth: 2 }))
    let games = 0
    const property = fc.asyncProperty(fc.array(call, { maxLength: 10 }), async (calls) => {
      const slots = createSaveSlots(`game ${games++}`)
      const model = new Map()
      const results = calls.map(async ([method, slot, value]) => {
        const expected = model.get(slot)
        if (method === 'write') model.set(slot, JSON.stringify(value))
        if (method === 'remove') model.delete(slot)
        const result = await slots[method](slot, value)
        if (method === 'read') expect(JSON.stringify(result)).toBe(expected)
      })
      await Promise.all(results)
      expect(new Set((await slots.list()).map((slot) => slot.name))).toEqual(new Set(model.keys()))
    })
    await fc.assert(property, { seed: 8, numRuns: 20 })
  })

  test('the list has labels and dates, newest first', async () => {
    const slots = createSaveSlots('game')
    const now = vi.spyOn(Date, 'now').mockReturnValue(1000)
    await slots.write('a', { gold: 1 }, 'The hall')
    now.mockReturnValue(2000)
    await slots.write('b', [])
    expect(await slots.list()).toEqual([
      { name: 'b', label: '', date: new Date(2000), size: 2 },
      { name: 'a', label: 'The hall', date: new Date(1000), size: 10 },
    ])
    expect(await createSaveSlots('other game').list()).toEqual([])
  })

  test('what is not JSON is refused, and the slot stays', async () => {
    const slots = createSaveSlots('game')
    await slots.write('a', 1)
    await expect(slots.write('a', { gold: 1n })).rejects.toThrow('Could not write the slot "a": it is not JSON data')
    await expect(slots.write('a', undefined)).rejects.toThrow('Give engine.save()')
    await expect(slots.write('', 2)).rejects.toThrow('A slot has the name ""')
    expect(await slots.read('a')).toBe(1)
  })
})

describe('when storage fails', () => {
  beforeEach(stubDatabase)

  test.each([
    ['full', /storage is full/, () => vi.fn().mockThrow(new DOMException('', 'QuotaExceededError'))()],
    ['failed', /broke off/, (store) => store.get('a').addEventListener('success', () => store.transaction.abort())],
  ])('a write that ends half way as %s keeps the earlier save', async (reason, words, fail) => {
    const slots = createSaveSlots('game')
    const earlier = await slots.write('a', { gold: 1 }, 'Earlier')
    const put = Reflect.get(IDBObjectStore.prototype, 'put')
    vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (this: IDBObjectStore, value, key) {
      if (typeof value === 'string') fail(this)
      return put.call(this, value, key)
    })
    const message = expect.stringMatching(words)
    await expect(slots.write('a', { gold: 2 }, 'Later')).rejects.toMatchObject({ name: 'SlotError', reason, message })
    expect(await createSaveSlots('game').read('a')).toEqual({ gold: 1 })
    expect(await slots.list()).toEqual([earlier])
  })

  test.each([
    ['refuses', { open: vi.fn().mockThrow(new DOMException('', 'SecurityError')) }],
    ['is missing', undefined],
  ])('a browser whose IndexedDB %s says that it has no storage', async (_, factory) => {
    vi.stubGlobal('indexedDB', factory)
    const error = { reason: 'unavailable', message: expect.stringContaining('private mode') }
    await expect(createSaveSlots('game').write('a', 1)).rejects.toMatchObject(error)
    await expect(createSaveSlots('game').list()).rejects.toMatchObject(error)
  })

  test.each([
    ['texts', '{"gold":7}'],
    ['texts', '{"go'],
    ['headings', null],
  ])('with %s holding %s a slot is damaged, and can be listed and removed', async (store, value) => {
    const slots = createSaveSlots('game')
    await slots.write('a', { gold: 1 })
    const opening = indexedDB.open('footlight saves: game')
    await new Promise((resolve) => opening.addEventListener('success', resolve))
    opening.result.transaction(store, 'readwrite').objectStore(store).put(value, 'a')
    await expect(slots.read('a')).rejects.toMatchObject({ reason: 'damaged' })
    expect(await slots.list()).toMatchObject([{ name: 'a' }])
    await slots.remove('a')
    expect(await slots.read('a')).toBeUndefined()
  })
})

/** A browser whose database is as version 1 left it, but for the changes. */
async function withStoredSlot({ databaseVersion = 1, ...changes } = {}) {
  stubDatabase()
  const { database, stores } = JSON.parse(readFileSync('tests/fixtures/slots-v1.json', 'utf8'))
  Object.assign(stores.headings.quick, changes)
  const opening = indexedDB.open(database, databaseVersion)
  opening.addEventListener('upgradeneeded', () => {
    for (const [name, { quick }] of Object.entries<{ quick: unknown }>(stores))
      opening.result.createObjectStore(name).put(quick, 'quick')
  })
  await new Promise((resolve) => opening.addEventListener('success', resolve))
  opening.result.close()
  return createSaveSlots('my-game')
}

test('slots of version 1 are listed and read', async () => {
  const slots = await withStoredSlot()
  expect(await slots.list()).toEqual([
    { name: 'quick', label: 'The hall', date: new Date('2026-01-02T03:04:05Z'), size: 24 },
  ])
  expect(await slots.read('quick')).toEqual({ gold: 12, name: 'Zoë' })
})

test('a newer slot is listed, and it and a newer database are refused with what to do', async () => {
  const slots = await withStoredSlot({ version: 2 })
  expect(await slots.list()).toMatchObject([{ label: 'The hall' }])
  const refusal = { reason: 'newer', message: expect.stringContaining('Reload the page') }
  await expect(slots.read('quick')).rejects.toMatchObject(refusal)
  await expect((await withStoredSlot({ databaseVersion: 2 })).list()).rejects.toMatchObject(refusal)
})
