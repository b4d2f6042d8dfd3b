import { expect, onTestFinished, test, vi } from 'vitest'
import { fetchFile } from '../src/assets/fetch-file.js'

test('a file that comes in chunks is joined in order, with progress after each', async () => {
  const whole = Uint8Array.from({ length: 10 }, (_, i) => i)
  const body = new ReadableStream({
    start(controller) {
      for (const chunk of [whole.subarray(0, 3), whole.subarray(3, 4), whole.subarray(4)]) controller.enqueue(chunk)
      controller.close()
    },
  })
  vi.stubGlobal('fetch', async () => new Response(body, { headers: { 'content-length': '10' } }))
  onTestFinished(() => void vi.unstubAllGlobals())
  const progress: number[][] = []
  const buffer = await fetchFile('a.bin', (...told) => progress.push(told), new AbortController().signal)
  expect(new Uint8Array(buffer)).toEqual(whole)
  expect(progress).toEqual([3, 4, 10].map((loaded) => [loaded, 10]))
})

test.each([
  ['basic', 0],
  ['default', 3],
])('the chunk of a response of type %s is left with %i bytes', async (type, left) => {
  const chunk = Uint8Array.of(1, 2, 3)
  // Node 20 cannot empty a buffer in this way.
  Object.assign(chunk.buffer, { transfer: () => structuredClone(chunk.buffer, { transfer: [chunk.buffer] }) })
  const body = new ReadableStream({
    start(controller) {
      controller.enqueue(chunk)
      controller.close()
    },
  })
  vi.stubGlobal('fetch', async () => Object.defineProperty(new Response(body), 'type', { value: type }))
  onTestFinished(() => void vi.unstubAllGlobals())
  const buffer = await fetchFile('a.bin', () => {}, new AbortController().signal)
  expect([...new Uint8Array(buffer)]).toEqual([1, 2, 3])
  expect(chunk.length).toBe(left)
})
