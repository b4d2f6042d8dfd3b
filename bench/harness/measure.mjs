/** A slow contender stops early after this many milliseconds, once it has drawn `MIN_FRAMES`. */
const TIME_LIMIT = 2500
const MIN_FRAMES = 3
/** The JIT compiler needs a count of frames, however slowly they are drawn, so a warm-up is given longer. */
const WARM_UP_LIMIT = 20_000
/** A frame is a hitch when it passes both this many medians and this many milliseconds. */
const HITCH_MEDIANS = 3
const HITCH_TIME = 8
/** A paced frame is late when it comes this many usual intervals after the one before. */
const LATE = 1.5
/** Stands in a trace between the frames of a journey. */
export const FRAME_MARK = 'bench frame'

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2
}

export function judgeFrames(times) {
  const middle = median(times)
  const limit = Math.max(HITCH_MEDIANS * middle, HITCH_TIME)
  const worst = times.reduce((most, each) => Math.max(most, each))
  return { middle, limit, worst, hitches: times.filter((each) => each > limit).length }
}

/** Sets a contender up and times its frames. Runs in a page or in Node, in a fresh process either way. `pass` lets other contenders draw. */
export async function measure(setUp, { params, frames = 40, warmUp = 10, journey, paced }, host, pass) {
  const before = usedMemory()
  const { frame, gl, drawCalls, settle } = await setUp(params, host)
  const pixel = new Uint8Array(4)
  let index = 0

  async function time(count, limit) {
    const times = { js: [], frame: [] }
    // Contenders that take turns stay in step, so none stops early.
    const deadline = pass ? Infinity : performance.now() + limit
    for (let i = 0; i < count && (i < MIN_FRAMES || performance.now() < deadline); i++) {
      await pass?.()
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

  /** Every frame counts, with whatever ran between it and the next. The times are kept in arrays that do not grow. */
  async function travel(times, count, mark = () => {}) {
    const next = paced ? nextDisplayFrame : createTaskWait()
    await next()
    for (let i = 0; i < count; i++) {
      mark()
      const start = performance.now()
      await frame(index++)
      await next()
      times.js[i] = performance.now() - start
      if (!paced) gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel)
      times.frame[i] = performance.now() - start
    }
    mark()
    await settle?.()
    return usedMemory()
  }

  let times
  const result = {}
  if (journey) {
    times = { js: new Float64Array(frames), frame: new Float64Array(frames) }
    const atStart = await travel(times, warmUp)
    result.growth = ((await travel(times, frames, () => console.timeStamp(FRAME_MARK))) - atStart) / 2 ** 20
    const { middle, worst, hitches } = judgeFrames(times.js)
    result.wallWorst = worst
    if (paced) result.late = times.js.filter((interval) => interval > LATE * middle).length
    else result.wallHitches = hitches
  } else {
    await time(warmUp, WARM_UP_LIMIT)
    times = await time(frames, TIME_LIMIT)
    await pass?.()
  }
  Object.assign(result, { js: median(times.js), memory: (usedMemory() - before) / 2 ** 20 })
  if (!gl) return { ...result, device: 'Node' }

  // Contenders run different numbers of frames, so all go back to the first for the picture.
  frame(0)
  const picture = gl.canvas.toDataURL()
  const device = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER)
  return { ...result, frame: median(times.frame), drawCalls: drawCalls?.(), picture, device }
}

const nextDisplayFrame = () => new Promise((resolve) => requestAnimationFrame(resolve))

/** Makes a wait for the tasks that are queued. A timer would add idle time, and a channel for each frame would add to every collection. */
function createTaskWait() {
  const { port1, port2 } = new MessageChannel()
  let wake
  port1.addEventListener('message', () => wake())
  port1.start()
  return () =>
    new Promise((resolve) => {
      wake = resolve
      port2.postMessage(null)
    })
}

/** Bytes of JS heap and array buffers in use after a collection. */
function usedMemory() {
  globalThis.gc()
  // Array buffers are freed in the background, and are counted until the next collection waits for that.
  globalThis.gc()
  if (performance.memory) return performance.memory.usedJSHeapSize
  const { heapUsed, arrayBuffers } = globalThis.process.memoryUsage()
  return heapUsed + arrayBuffers
}
