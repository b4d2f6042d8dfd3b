import fc from 'fast-check'
import { Actor, animatorOf, Bone, createClip, useTick } from 'footlight'
import { StrictMode, useRef, useState } from 'react'
import { AnimationClip, Vector3 } from 'three'
import { describe, expect, test, vi } from 'vitest'
import { expectSamePose, GUARD, mixed, SEEN, start } from './animation-scene.js'
import { logged } from './play.js'

const guard = (animation, props = {}) => (
  <Actor name="guard" model="/guard.glb" position={SEEN} animation={animation} {...props} />
)
const guardsAnimator = (game) => animatorOf(game.actor('guard'))
const slide = (name, x = 1) =>
  createClip(name, {
    Root: [
      { time: 0, position: [0, 0, 0] },
      { time: 1, position: [x, 0, 0] },
    ],
  })
const slider = (animation, clips = slide('Slide')) => (
  <Actor name="guard" animation={animation} clips={clips}>
    <Bone name="Root" />
  </Actor>
)

describe('playing', () => {
  test('a look and its animation may change in one render', async () => {
    const game = await start(guard('Walk'))
    await game.step(5)
    await game.rerender(<Actor name="guard" shape="box" />)
    await game.rerender(slider('Slide'))
    await game.step(5)
    await game.rerender(slider('Glide', slide('Glide')))
    await game.step(5)
    expect(logged(game)).toEqual([])
    await game.rerender(slider('Glide', slide('Hop')))
    expect(logged(game)).toEqual([expect.stringContaining('has no clip "Glide"')])
  })

  test("a clip loops on game time, in the poses of three's mixer", async () => {
    const game = await start(<StrictMode>{guard({ clip: 'Walk', speed: 1.5 })}</StrictMode>)
    await game.step(50)
    expectSamePose(game.actor('guard'), await mixed(GUARD, ['Walk', 0.25]))
    game.engine.pause()
    game.engine.advance(0.1)
    game.engine.resume()
    game.engine.timeScale = 0.5
    game.engine.advance(0.2)
    expect(guardsAnimator(game).time).toBeCloseTo(0.4)
    expect(logged(game)).toEqual([])
  })

  test("any blend, at any time, is that of three's mixer", async () => {
    const game = await start(guard(null))
    const share = fc.integer({ min: 0, max: 100 }).map((n) => n / 100)
    const blends = fc.asyncProperty(share, share, share, share, async (Walk, Run, Attack, phase) => {
      const blend = { Walk, Run, Attack }
      const time = phase * 0.69
      guardsAnimator(game).stop(0)
      guardsAnimator(game).play({ blend, time, sync: false, fade: 0 })
      const clips = Object.entries(blend).map(([name, weight]) => [name, time, weight])
      expectSamePose(game.actor('guard'), await mixed(GUARD, ...clips))
    })
    await fc.assert(blends, { seed: 6, numRuns: 12 })
  })

  test('a new prop cross-fades, and none fades to the rest pose', async () => {
    const game = await start(guard('Walk'))
    await game.step(6)
    await game.rerender(guard({ clip: 'Run', fade: 0.5 }))
    await game.step(6)
    expectSamePose(game.actor('guard'), await mixed(GUARD, ['Walk', 0.2, 0.8], ['Run', 0.1, 0.2]))
    await game.rerender(guard({ clip: 'Run', fade: 0.5, speed: 2 }))
    await game.step(24)
    expectSamePose(game.actor('guard'), await mixed(GUARD, ['Run', 0.2]))
    await game.rerender(guard(undefined))
    await game.step(14)
    expectSamePose(game.actor('guard'), await mixed(GUARD))
    expect(guardsAnimator(game).save().tracks).toEqual([])
  })

  test('cycles of different lengths stay in phase, in a blend and through a fade', async () => {
    const game = await start(guard({ blend: { Walk: 0.5, Run: 0.5 } }))
    const phases = () =>
      guardsAnimator(game)
        .save()
        .tracks.map(({ clip, time }) => time / (clip === 'Run' ? 0.7 : 1))
    await game.step(68)
    for (const phase of phases()) expect(phase).toBeCloseTo(68 / 60 / 0.85 - 1, 5)
    await game.rerender(guard({ clip: 'Walk', fade: 0 }))
    await game.step(7)
    await game.rerender(guard({ clip: 'Run', sync: true }))
    await game.step(5)
    expect(phases()[0]).toBeGreaterThan(0.5)
    expect(phases()[1]).toBeCloseTo(phases()[0], 5)
  })

  test('frames between ticks are drawn evenly, across the end of a loop', async () => {
    const game = await start(slider({ clip: 'Slide', time: 0.9 }))
    game.engine.advance(2 / 60)
    for (let frame = 1; frame < 30; frame++) {
      game.engine.advance(1 / 144)
      expect(game.actor('Root').matrixWorld.elements[12]).toBeCloseTo((0.9 + 1 / 60 + frame / 144) % 1, 5)
    }
  })

  test('the ref sets weights and speed in a tick, and outlasts a render', async () => {
    const clips = [slide('Near'), slide('Far', 3)]
    function Blender() {
      const ref = useRef(null)
      useTick(() => {
        animatorOf(ref).setWeight('Near', 0.25)
        animatorOf(ref).setWeight('Far', 0.75)
        animatorOf(ref).speed = 2
      })
      return (
        <Actor ref={ref} animation={{ clip: 'Near' }} clips={clips}>
          <Bone name="Root" />
        </Actor>
      )
    }
    const game = await start(<Blender />)
    await game.step(6)
    await game.rerender(<Blender />)
    await game.step(6)
    expect(game.actor('Root').position.x).toBeCloseTo(0.4 * (0.25 + 0.75 * 3))
  })

  test('saved state is JSON, and goes on as the original does from the middle of a fade', async () => {
    const [game, other] = [await start(guard('Walk')), await start(guard('Idle'))]
    await game.step(9)
    await game.rerender(guard({ blend: { Run: 0.6, Idle: 0.4 }, fade: 1 }))
    await game.step(9)
    guardsAnimator(other).restore(JSON.parse(JSON.stringify(guardsAnimator(game).save())))
    for (const each of [game, other]) await each.step(20)
    expect(guardsAnimator(other).save()).toEqual(guardsAnimator(game).save())
    expect(guardsAnimator(other).bone('LeftHand').matrixWorld).toEqual(
      guardsAnimator(game).bone('LeftHand').matrixWorld,
    )
  })
})

describe('events', () => {
  test.each([30, 60, 144])('and ends come on the same ticks at %i Hz', async (frameRate) => {
    const heard = []
    const hear = (name) => heard.push([name, game.engine.tick + 1])
    function Fighter() {
      const [clip, setClip] = useState('Attack')
      const events = [
        { name: 'hit', time: 0.5 },
        { name: 'begin', time: 0 },
      ]
      const onEnd = (ended) => (hear(ended), setClip('Run'))
      return guard({ clip, loop: clip === 'Run', events, onEvent: hear, onEnd })
    }
    const game = await start(<Fighter />, { frameRate })
    await game.step(110)
    expect(heard.join(' ')).toBe('begin,1 hit,30 Attack,60 begin,61 hit,90 begin,102')
  })

  test('each is heard once a lap, at any speed and in either direction', async () => {
    const onEvent = vi.fn()
    const game = await start(slider(null))
    for (const speed of [1, -1, 7, -13, 150]) {
      onEvent.mockClear()
      guardsAnimator(game).play('Slide', { speed, time: 0.1, events: [{ name: 'step', time: 0.25 }], onEvent })
      game.engine.step(60, { draw: false })
      expect(onEvent).toHaveBeenCalledTimes(Math.abs(speed))
    }
  })

  test('a one-shot holds its end and plays again when asked, and a callback that throws is logged', async () => {
    const onEnd = vi.fn(() => JSON.parse('{'))
    const game = await start(slider({ clip: 'Slide', loop: false, speed: 4, onEnd }))
    await game.step(30)
    expect([guardsAnimator(game).ended, game.actor('Root').position.x, onEnd.mock.calls]).toEqual([
      true,
      1,
      [['Slide']],
    ])
    expect(logged(game)).toEqual([expect.stringContaining('An animation callback of <Actor name="guard"> threw')])
    guardsAnimator(game).play('Slide', { loop: false, speed: -1, fade: 0 })
    await game.step(15)
    expect(game.actor('Root').position.x).toBeCloseTo(0.75)
  })
})

describe('clips', () => {
  test("names may leave out Blender's prefix or differ in case, unless that is a tie", async () => {
    const clips = [slide('Rig|Walk', 2), slide('walk', 3), slide('A|Run', 4), slide('B|Run'), slide('Rig|Jump', 5)]
    const game = await start(slider(null, clips))
    const reached = []
    for (const clip of ['Walk', 'walk', 'A|Run', 'JUMP', 'Run', 'Jmup']) {
      await game.rerender(slider({ clip, time: 1, speed: 0, fade: 0 }, clips))
      await game.step(1)
      reached.push(game.actor('Root').position.x)
    }
    expect(reached).toEqual([2, 3, 4, 5, 5, 5])
    expect(logged(game)).toEqual([
      '<Actor name="guard"> has several clips that "Run" could mean. Give one of "A|Run", "B|Run".',
      '<Actor name="guard"> has no clip "Jmup". Did you mean "Jump"?',
    ])
  })

  test('bad options and clips that move nothing are logged, and the rest plays', async () => {
    const game = await start(guard(null))
    await game.rerender(guard({ clip: 'Walk', sped: 2, speed: NaN, events: [{ name: 'step', time: 12 }] }))
    await game.step(6)
    expect(guardsAnimator(game).time).toBeCloseTo(0.1)
    await game.rerender(guard('Slide', { clips: [slide('Slide'), new AnimationClip('Empty')] }))
    await game.step(1)
    expect(logged(game)).toEqual([
      expect.stringContaining('unknown option "sped". Did you mean "speed"?'),
      expect.stringContaining('speed NaN. Give a finite number.'),
      expect.stringContaining('event "step" at 12, after its clip has ended. Give up to 1.000 seconds.'),
      expect.stringContaining('nothing that the clip "Slide" moves, such as "Root"'),
    ])
  })

  test('a name in sync or in an event that would never match is reported', async () => {
    const events = [
      { name: 'wrong', time: 0, clip: 'Wolk' },
      { name: 'respelt', time: 0, clip: 'walk' },
      { name: 'for later', time: 0, clip: 'Run' },
    ]
    const game = await start(null)
    await game.rerender(guard({ blend: { Walk: 1 }, sync: ['Walk', 'Run', 'Rum'], events }))
    await game.step(1)
    expect(logged(game)).toEqual([
      expect.stringContaining('no clip "Rum". Did you mean "Run"?'),
      expect.stringContaining('no clip "Wolk". Did you mean "Walk"?'),
      expect.stringContaining('"walk" in an event, but plays that clip as "Walk". Write both alike.'),
    ])
  })

  test('those of another file are bound by bone name, and the file is freed with the actor', async () => {
    const game = await start(
      <Actor name="guard" clips={{ March: '/guard.glb', Walk: '/guard.glb' }} animation="Walk">
        <Bone name="mixamorig:Hips" />
      </Actor>,
    )
    await game.step(15)
    const hips = (await mixed(GUARD, ['Walk', 0.25])).getObjectByName('Hips')
    expect(guardsAnimator(game).bone('Hips').position.distanceTo(hips.position)).toBeLessThan(1e-6)
    await game.rerender(null)
    expect(game.engine.heaps.dump().filter(({ heap }) => heap === 'assets')).toEqual([])
  })

  test('time waits for a model that is loading, and goes on when the model changes', async () => {
    const game = await start(null)
    await game.rerender(guard({ clip: 'Run', time: 0.1 }))
    await game.engine.loaded()
    await game.step(6)
    await game.rerender(guard({ clip: 'Run', time: 0.1 }, { model: '/guard.glb?again' }))
    await game.engine.loaded()
    await game.step(6)
    expectSamePose(game.actor('guard'), await mixed(GUARD, ['Run', 0.3]))
    expect(logged(game)).toEqual([])
  })

  test('keys by hand turn a two-bone arm as trigonometry says, through a whole turn', async () => {
    const keys = (...angles) => angles.map((angle, time) => ({ time, rotation: [0, 0, angle] }))
    const clip = createClip('Reach', { Upper: keys(0, 1, 1 + 2 * Math.PI), Lower: keys(0, -1, 0) })
    const game = await start(
      <Actor name="guard" clips={clip} animation="Reach">
        <Bone name="Upper" length={2}>
          <Bone name="Lower" />
        </Bone>
      </Actor>,
    )
    await game.step(75)
    const [upper, lower] = [1 + Math.PI / 2, 1 + Math.PI / 2 - 0.75]
    const expected = new Vector3(-2 * Math.sin(upper) - Math.sin(lower), 2 * Math.cos(upper) + Math.cos(lower), 0)
    expect(
      game
        .actor('Lower')
        .localToWorld(new Vector3(0, 1, 0))
        .distanceTo(expected),
    ).toBeLessThan(1e-4)
    expect(() => createClip('Bad', { Upper: [{ time: 0, rotaton: [0, 0, 0] }] })).toThrow(
      'Key 0 of "Upper" in the clip "Bad" has the unknown field "rotaton". Did you mean "rotation"?',
    )
  })
})
