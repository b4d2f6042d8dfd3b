import { FRAME_MARK, judgeFrames } from './measure.mjs'

/** Records a page's main thread. The result ends that, and gives the CPU time of each frame that `measure` marked. */
export async function traceFrames(browser) {
  const session = await browser.newBrowserCDPSession()
  const marks = []
  const collections = []
  session.on('Tracing.dataCollected', ({ value }) => {
    for (const event of value) {
      if (event.name === 'TimeStamp' && event.args.data?.message === FRAME_MARK) marks.push(event)
      else if (/^M(in|aj)orGC$/.test(event.name)) collections.push(event)
    }
  })
  await session.send('Tracing.start', {
    traceConfig: { includedCategories: ['devtools.timeline'], excludedCategories: ['*'], traceBufferSizeInKb: 2 ** 19 },
  })
  return async (frames) => {
    const complete = new Promise((resolve) => session.once('Tracing.tracingComplete', resolve))
    await session.send('Tracing.end')
    await complete
    if (marks.length !== frames + 1 || marks.some(({ tts }) => tts === undefined))
      throw new Error(`The trace has ${marks.length} marks with thread times for ${frames} frames.`)
    marks.sort((a, b) => a.ts - b.ts)
    // From one mark to the next is all that the thread did: the frame, the tasks after it, and collections.
    const times = marks.slice(1).map(({ tts }, i) => (tts - marks[i].tts) / 1000)
    const { middle, limit, worst, hitches } = judgeFrames(times)
    const [{ pid, tid }] = marks
    const own = collections.filter((event) => event.pid === pid && event.tid === tid)
    const collecting = times.map(() => 0)
    for (const { ts, tdur = 0 } of own) {
      const frame = marks.findLastIndex((mark) => mark.ts <= ts)
      if (frame >= 0 && frame < frames) collecting[frame] += tdur / 1000
    }
    const slow = times.flatMap((time, frame) => (time > limit ? [{ frame, time, collecting: collecting[frame] }] : []))
    const byCollector = slow.filter((each) => each.time - each.collecting <= limit).length
    const worstOwn = times.reduce((most, time, frame) => Math.max(most, time - collecting[frame]), 0)
    return { cpu: middle, worst, hitch: worst / limit, hitches, byCollector, worstOwn, slow }
  }
}
