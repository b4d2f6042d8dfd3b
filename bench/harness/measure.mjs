/** A slow contender stops early after this many milliseconds, once it has drawn `MIN_FRAMES`. */
const TIME_LIMIT = 2500
const MIN_FRAMES = 3

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2
}

/** Sets a contender up and times its frames. Runs in a page or in Node, in a fresh process either way. */
export async function measure(setUp, { params, frames = 40, warmUp = 10 }, host) {
  const before = usedMemory()
  const { frame, gl, drawCalls } = await setUp(params, host)
  const pixel = new Uint8Array(4)
  let index = 0

  async function time(count) {
    const times = { js: [], frame: [] }
    const deadline = performance.now() + TIME_LIMIT
    for (let i = 0; i < count && (i < MIN_FRAMES || performance.now() < deadline); i++) {
      await new Promise((resolve) => setTimeout(resolve))
      const start = performance.now()
      const work = frame(index++)
      if (work instanceof Promise) await work
      times.js.push(performance.now() - start)
      // Reading a pixel waits for the drawing to end.
      gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel)
      times.frame.push(performance.now() - start)
    }
    return times
  }

  await time(warmUp)
  const times = await time(frames)
  const result = { js: median(times.js), memory: (usedMemory() - before) / 2 ** 20 }
  if (!gl) return { ...result, device: 'Node' }

  // Contenders run different numbers of frames, so all go back to the first for the picture.
  frame(0)
  const picture = gl.canvas.toDataURL()
  const device = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER)
  return { ...result, frame: median(times.frame), drawCalls: drawCalls?.(), picture, device }
}

/** Bytes of JS heap and array buffers in use after a collection. */
function usedMemory() {
  globalThis.gc()
  if (performance.memory) return performance.memory.usedJSHeapSize
  const { heapUsed, arrayBuffers } = globalThis.process.memoryUsage()
  return heapUsed + arrayBuffers
}
