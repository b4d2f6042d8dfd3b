// The program that heist-steady.test.ts bundles and runs. It prints what a frame of the example game allocates.
import { renderGame } from 'footlight/testing'
import { setTimeout } from 'node:timers/promises'
import { HeistScene } from '../examples/heist/src/heist.js'
import { Input } from '../src/input/input.js'
import { allocationsOf } from './allocations.js'

/** By then V8 has optimised what runs once in a frame. */
const WARM_FRAMES = 12_000
/** The game's beats come round in this many frames. */
const SPAN = 12
const SPANS = 40
/** Pixels in a frame, which walk the player in a ring where no guard looks. */
const TURN = 16
/** The size of a boxed number in Node. */
const BOX = 16

const BUNDLE = new URL('.', import.meta.url).href
const inBundle = (url: string, functionName: string) =>
  url.startsWith(BUNDLE) ? functionName || '(anonymous)' : undefined

async function measure(): Promise<void> {
  const game = await renderGame(<HeistScene title={false} />, { assets: 'examples/heist/public', frameRate: 4 })
  const { engine } = game
  const { mouse } = engine.system(Input)
  const play = (frames: number) => {
    for (let i = 0; i < frames; i++) {
      mouse.x = TURN
      mouse.y = engine.tick & 64 ? 1 : -1
      engine.advance(1 / 60)
    }
  }
  game.actor('player').teleport([-5.5, 0, 13.5])
  await game.step(60)
  // Frames fall between ticks from here on.
  engine.advance(0.5 / 60)
  engine.journal.post('action', { name: 'forward', value: 1 })
  for (let played = 0; played < WARM_FRAMES; played += 200) {
    play(200)
    await setTimeout()
  }

  const spans = []
  for (let i = 0; i < SPANS; i++) {
    const span = { all: 0, boxed: 0, boxedBy: {} }
    for (const { size, maker } of await allocationsOf(() => play(SPAN), inBundle)) {
      span.all += size / SPAN
      if (!maker || size !== BOX) continue
      span.boxed += size / SPAN
      span.boxedBy[maker] = (span.boxedBy[maker] ?? 0) + size / SPAN
    }
    spans.push(span)
  }
  // In some spans React renders, as the light meter moves or a guard stops, and in some V8 compiles. They are not steady.
  const steady = spans.toSorted((a, b) => a.all - b.all)[SPANS / 4]
  const { paused } = engine
  process.stdout.write(JSON.stringify({ ...steady, paused, speed: game.actor('player').velocity.length() }))
  await game.unmount()
}

void measure()
