import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { Actor, Sound, SoundGroup, useSaved, useSound, useSoundGroup, useTick } from 'footlight'
import { StrictMode, Suspense, use } from 'react'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { readDuration } from '../src/audio/duration.js'
import { logged, play, quiet } from './play.js'

const [THUD, BELL, HUM] = ['thud', 'bell', 'hum'].map((name) => `/sounds/${name}.wav`)
const start = (element, options = {}) => play(element, { assets: 'stories/public', ...options })
const voices = (game) => game.engine.tasks.list().filter(({ name }) => name.startsWith('sound '))
const files = (game) => game.engine.heaps.dump().filter(({ kind }) => kind === 'sound')
const read = (path) => new Uint8Array(readFileSync(path)).buffer

async function withSound(src, options = {}, gameOptions = {}) {
  let sound
  function User() {
    sound = useSound(src, options)
    return null
  }
  const game = await start(<User />, gameOptions)
  return { game, sound }
}

test('where Ogg cannot be decoded, as in an older Safari, it warns and ends on the same tick', async () => {
  const endOf = async () => {
    const { game, sound } = await withSound('/thud.opus', {}, { assets: 'tests/sounds' })
    sound.play()
    while (voices(game).length > 0) await game.step()
    return [game.engine.tick, logged(game), logged(game, 'warn')]
  }
  const [tick] = await endOf()
  expect(tick).toBeGreaterThan(10)
  vi.stubGlobal(
    'OfflineAudioContext',
    class {
      decodeAudioData = () => Promise.reject(new DOMException('Decoding failed', 'EncodingError'))
    },
  )
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => void (vi.unstubAllGlobals(), warn.mockRestore()))
  expect(await endOf()).toEqual([tick, [], [expect.stringMatching(/thud\.opus.* silence.* WAV or MP3/)]])
})

test('a play is recorded with its tick and place, and is playing until its end', async () => {
  const { game, sound } = await withSound(THUD, { group: 'crates', volume: 0.2 })
  expect(game.sounds).toEqual([])
  await game.step(5)
  sound.play({ position: [1, 2, 3], volume: 0.5, speed: undefined })
  await game.step(17)
  expect(game.sounds).toEqual([
    {
      src: THUD,
      tick: 5,
      volume: 0.5,
      speed: 1,
      group: 'crates',
      loop: false,
      position: { x: 1, y: 2, z: 3 },
      playing: true,
    },
  ])
  await game.step(1)
  expect([game.sounds[0].playing, sound.playing, sound.duration]).toEqual([false, false, 0.3])
  expect(voices(game)).toEqual([])
})

test.each([30, 60, 144])('onEnd comes on the tick that the length and speed give, at %i Hz', async (frameRate) => {
  const ends = []
  const game = await start(<Sound src={BELL} speed={1.5} time={0.5} onEnd={() => ends.push(game.engine.tick)} />, {
    frameRate,
  })
  game.engine.timeScale = 0.5
  await game.step(100)
  expect(ends).toEqual([59])
})

test('a Sound is positional inside an actor or with a position, and StrictMode plays each once', async () => {
  const game = await start(
    <StrictMode>
      <Sound src={HUM} />
      <Sound src={HUM} position={[0, 0, 0]} />
      <Actor position={[4, 0, 0]}>
        <Sound src={HUM} />
        <Sound src={HUM} positional={false} />
      </Actor>
    </StrictMode>,
  )
  await game.step(2)
  expect(game.sounds.map(({ position, playing }) => [position?.x, playing])).toEqual(
    [undefined, 0, 4, undefined].map((x) => [x, true]),
  )
  expect(files(game)).toHaveLength(1)
})

test('a sound is a task that suspends, and resumes from where it was', async () => {
  const game = await start(<Sound name="bell" src={BELL} />)
  const { voice } = game.actor('bell')
  await game.step(30)
  voices(game)[0].suspend()
  await game.step(200)
  voices(game)[0].resume()
  await game.step(30)
  await game.rerender(<Sound name="bell" src={BELL} suspended />)
  await game.step(200)
  expect(game.sounds).toMatchObject([{ playing: false }])
  await game.rerender(<Sound name="bell" src={BELL} volume={0.3} />)
  await game.step(30)
  expect([voice.time, voice.volume]).toEqual([expect.closeTo(1.5), 0.3])
})

test('a pause holds sounds, but those with whilePaused play on to their end', async () => {
  const { game, sound } = await withSound(BELL)
  const onEnd = vi.fn()
  const [held, menu] = [sound.play(), sound.play({ whilePaused: true, onEnd })]
  game.engine.timeScale = 0.5
  await game.step(15)
  game.engine.pause()
  await game.step(30)
  expect([held.time, menu.time]).toEqual([expect.closeTo(0.25), expect.closeTo(1)])
  expect(game.sounds.map(({ playing }) => playing)).toEqual([false, true])
  await game.step(61)
  expect(onEnd).toHaveBeenCalledOnce()
})

test('a sound that is stopped in a pause ends on the tick on which it would have with no pause', async () => {
  const { game, sound } = await withSound(HUM, { loop: true, fadeOut: 0.5 })
  const [before, during] = [sound.play(), sound.play()]
  await game.step(5)
  before.stop()
  game.engine.pause()
  during.stop()
  await game.step(60)
  game.engine.resume()
  await game.step(29)
  expect([before.state, during.state]).toEqual(['running', 'running'])
  await game.step(1)
  expect([before.state, during.state]).toEqual(['stopped', 'stopped'])
})

test('Suspense holds a sound and does not restart it', async () => {
  const Wait = ({ on }) => (on && use(on), null)
  const scene = (on) => (
    <Suspense>
      <Sound name="bell" src={BELL} />
      <Wait on={on} />
    </Suspense>
  )
  const game = await start(scene(null))
  await game.step(30)
  await game.rerender(scene(new Promise(() => {})))
  await game.step(30)
  await game.rerender(scene(null))
  await game.step(30)
  expect(game.actor('bell').voice.time).toBeCloseTo(1)
  expect(game.sounds).toHaveLength(1)
})

test("a hook's onEnd is that of the latest render, with or without a load on the way", async () => {
  const heard = []
  function Bell() {
    const [count, setCount] = useSaved('count', 0)
    const bell = useSound(BELL, { onEnd: () => heard.push(count) })
    useTick(() => {
      if (count === 0) bell.play()
      if (count < 30) setCount(count + 1)
    })
    return null
  }
  const game = await start(<Bell />)
  await game.step(10)
  const save = await game.engine.save()
  await game.step(150)
  await game.engine.load(save)
  await game.step(150)
  expect(heard).toEqual([30, 30])
})

test('one play too many stops the oldest', async () => {
  const { game, sound } = await withSound(BELL, { voices: 2 })
  for (let i = 0; i < 4; i++) sound.play()
  expect(game.sounds.map(({ playing }) => playing)).toEqual([false, false, true, true])
})

test('after an unmount a one-shot plays out, a loop stops, and then the file is freed', async () => {
  const { game, sound } = await withSound(THUD)
  sound.play()
  sound.play({ loop: true })
  await game.rerender(null)
  await game.step(5)
  expect(game.sounds.map(({ playing }) => playing)).toEqual([true, false])
  await game.step(20)
  expect([files(game), voices(game)]).toEqual([[], []])
})

test('a new src crossfades, and playing stops and restarts', async () => {
  const music = (props) => <Sound loop fadeOut={0.5} {...props} />
  const game = await start(music({ src: HUM }))
  const playing = () => game.sounds.map((sound) => sound.playing)
  await game.rerender(music({ src: BELL }))
  await game.step(29)
  expect(playing()).toEqual([true, true])
  await game.rerender(music({ src: BELL, playing: false }))
  await game.step(30)
  expect(playing()).toEqual([false, false])
  await game.rerender(music({ src: BELL }))
  expect(playing()).toEqual([false, false, true])
})

test('SoundGroup sets a group while it is mounted', async () => {
  let group
  const Reader = () => ((group = useSoundGroup('music')), null)
  const game = await start([<Reader key="r" />, <SoundGroup key="g" name="music" volume={0.4} muted />])
  expect([group.volume, group.muted]).toEqual([0.4, true])
  await game.rerender([<Reader key="r" />])
  expect([group.volume, group.muted]).toEqual([1, false])
})

test('of SoundGroups with one name the latest to be set counts, in whatever order they go', async () => {
  let group
  const Reader = () => ((group = useSoundGroup('wind')), null)
  const scene = (volumes) => [
    <Reader key="r" />,
    ...Object.entries(volumes).map(([key, volume]) => <SoundGroup key={key} name="wind" volume={volume} muted />),
  ]
  const game = await start(scene({ cave: 0.2 }))
  const heard = []
  for (const volumes of [{ cave: 0.2, hall: 0.5 }, { hall: 0.5 }, { hall: 0.5, cave: 0.2 }, { hall: 0.6 }, {}]) {
    await game.rerender(scene(volumes))
    heard.push([group.volume, group.muted])
  }
  expect(heard).toEqual([...[0.5, 0.5, 0.2, 0.6].map((volume) => [volume, true]), [1, false]])
})

test('the record is bounded, and keeps what is still playing', async () => {
  function Rain() {
    const drop = useSound(THUD)
    useTick(() => [1, 2, 3].forEach(() => drop.play()))
    return <Sound src={HUM} loop />
  }
  const game = await start(<Rain />)
  await game.step(400)
  expect(game.sounds).toHaveLength(1000)
  expect([game.sounds[0].src, game.sounds.at(-1).tick, voices(game).length]).toEqual([HUM, 399, 9])
})

test.each(['/sounds/none.wav', '/lantern.glb'])('%s is an error with its URL, and the game runs on', async (src) => {
  const onEnd = vi.fn()
  const game = quiet(await start(null))
  await game.rerender(<Sound src={src} onEnd={onEnd} />)
  await game.step(3)
  expect(logged(game)).toEqual([expect.stringContaining(`Could not load the sound "${src}"`)])
  expect([game.engine.tick, onEnd.mock.calls.length]).toEqual([3, 1])
})

test('a bad option is named once, and its default is used', async () => {
  const { game, sound } = await withSound(THUD)
  quiet(game)
  for (let i = 0; i < 2; i++) sound.play({ volume: NaN, position: [0, 1] })
  expect(logged(game)).toEqual([
    `The sound "${THUD}" has volume NaN. Give a number of 0 or more.`,
    `The sound "${THUD}" has position [0, 1]. Give three finite numbers.`,
  ])
  expect(game.sounds[0]).toMatchObject({ volume: 1, position: null })
})

describe('durations', () => {
  // The thud, which is 0.3 s long, through LAME at a constant and a varying rate, and through opusenc.
  const samples = [
    'stories/public/sounds/thud.wav',
    ...['thud.mp3', 'thud-vbr.mp3', 'thud.opus'].map((name) => `tests/sounds/${name}`),
  ]

  test.each(samples)('%s is as long as what was encoded', (path) => {
    expect(readDuration(read(path))).toBeCloseTo(0.3, 4)
  })

  test('a damaged file gives a length or a plain error', () => {
    const edits = fc.array(fc.tuple(fc.nat(200), fc.nat(255)), { maxLength: 6 })
    const property = fc.property(
      fc.constantFrom(...samples.map(read)),
      fc.nat(3000),
      edits,
      (file, length, changes) => {
        const bytes = new Uint8Array(file.slice(0, length))
        for (const [at, value] of changes) bytes[at] = value
        try {
          const seconds = readDuration(bytes.buffer) ?? 1
          return seconds > 0 && seconds < Infinity
        } catch (error) {
          return error.message.includes('damaged or cut short')
        }
      },
    )
    expect(fc.check(property, { seed: 1, numRuns: 2000 }).counterexample).toBeNull()
  })
})
