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
