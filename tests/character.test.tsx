import { Actor, CinematicCamera, useFpsControls, useTick } from 'footlight'
import { Physics, Trigger, useGrab } from 'footlight/physics'
import { lazy, Suspense, useRef } from 'react'
import { Vector3 } from 'three'
import { describe, expect, test, vi } from 'vitest'
import { Block, Crate, Floor, onFloor, trace } from './physics-scene.js'
import { logged, play } from './play.js'

const Player = (options) => void useFpsControls(options)
const withPlayer = (scene, options, gameOptions?) =>
  onFloor(
    <>
      <Player {...options} />
      {scene}
    </>,
    gameOptions,
  )
const feet = (game) => game.actor('player').position
const steps = (values) => values.slice(1).map((value, i) => value - values[i])

describe('walking', () => {
  test.each(['box', 'world'])('on a %s floor it walks at its speed and does not shake', async (body) => {
    const game = await play(
      <Physics>
        <Floor body={body} />
        <Player />
      </Physics>,
    )
    const heights = await trace(game, 60, () => game.camera.position.y, ['forward'])
    expect(feet(game).z).toBeCloseTo(-4, 3)
    expect(Math.max(...heights.map((y) => Math.abs(y - 1.7)))).toBeLessThan(1e-4)
  })

  test('it falls by the formula, and lands', async () => {
    const game = await withPlayer(null, { position: [0, 30, 0] })
    await game.step(60)
    expect([feet(game).y, game.actor('player').grounded]).toEqual([expect.closeTo(30 - 9.81 / 2, 2), false])
    await game.step(120)
    expect([feet(game).y, game.actor('player').grounded]).toEqual([expect.closeTo(0, 4), true])
  })

  test.each(['box', 'world'])(
    'it slides along a wall of %s pieces without catching, and rests in a corner',
    async (body) => {
      const wall = Array.from({ length: 6 }, (_, i) => (
        <Block key={i} body={body} size={[2, 3, 1]} position={[i * 2, 1.5, -1.5]} />
      ))
      const game = await withPlayer(
        [...wall, <Block key="end" body={body} size={[1, 3, 9]} position={[9, 1.5, 0]} rotation={[0, 0.3, 0]} />],
        { yaw: -Math.PI / 4 },
      )
      const path = await trace(game, 300, () => feet(game).clone(), ['forward'])
      for (const step of steps(path.slice(0, 150).map(({ x }) => x)))
        expect(step).toBeCloseTo((4 / 60) * Math.SQRT1_2, 2)
      expect(Math.min(...path.map(({ z }) => z))).toBeGreaterThan(-0.705)
      expect(path[299].distanceTo(path[280])).toBeLessThan(1e-3)
    },
  )

  const flights = [
    [0.17, 0.28],
    [0.25, 0.25],
    [0.3, 0.3],
    [0.2, 1],
  ].flatMap((size) => ['box', 'world'].map((body) => [...size, body]))
  test.each(flights)(
    'it takes stairs that rise %d in %d (%s) up and down with no stall and no shake',
    async (rise, run, body) => {
      const stairs = Array.from({ length: 8 }, (_, i) => (
        <Block
          key={i}
          body={body}
          size={[3, rise * (i + 1), i === 7 ? 20 : run]}
          position={[0, (rise * (i + 1)) / 2, -2 - run * i - (i === 7 ? 10 : run / 2)]}
        />
      ))
      const game = await withPlayer(stairs)
      for (const [action, sign, top] of [
        ['forward', 1, rise * 8],
        ['back', -1, 0],
      ]) {
        const path = await trace(
          game,
          180,
          () => ({ y: game.camera.position.y, z: game.camera.position.z, grounded: game.actor('player').grounded }),
          [action],
        )
        expect(Math.min(...steps(path.map(({ z }) => z * sign * -1)))).toBeGreaterThan(0.06)
        const climbs = steps(path.map(({ y }) => sign * y))
        expect([
          Math.min(...climbs) > -1e-4,
          Math.max(...climbs) < 0.12,
          path.every(({ grounded }) => grounded),
        ]).toEqual([true, true, true])
        expect(feet(game).y).toBeCloseTo(top, 3)
      }
    },
  )

  test.each([0.55, 0.7, 1])('a block %d m high stops it', async (height) => {
    const game = await withPlayer(<Block size={[4, height, 4]} position={[0, height / 2, -4]} />)
    await game.hold('forward', { ticks: 90 })
    expect([feet(game).y, feet(game).z > -2]).toEqual([expect.closeTo(0, 4), true])
  })

  test.each([
    [20, true],
    [45, true],
    [60, false],
    [75, false],
  ])('a slope of %i° is climbed: %s', async (degrees, climbed) => {
    const angle = (degrees * Math.PI) / 180
    const game = await withPlayer(
      <group position={[0, 0, -2]} rotation={[angle, 0, 0]}>
        <Block size={[9, 1, 40]} position={[0, -0.5, -20]} />
      </group>,
    )
    await game.hold('forward', { ticks: 90 })
    expect(feet(game).y).toBeCloseTo(climbed ? 4 * Math.tan(angle) : 0, 2)
    const rest = feet(game).clone()
    await game.step(60)
    expect(feet(game).distanceTo(rest)).toBeLessThan(1e-3)
    for (let i = 0; i < 8; i++) {
      await game.hold(['forward', 'jump'])
      await game.hold('forward', { ticks: 20 })
    }
    expect(feet(game).y > 2).toBe(climbed)
  })

  test('it pushes a light crate along, is stopped by a heavy one, and can stand on either', async () => {
    const game = await withPlayer([
      <Crate key={1} position={[0, 0.5, -2]} />,
      <Crate key={2} name="safe" position={[5, 0.5, -2]} body={{ mass: 500 }} />,
    ])
    await game.hold('forward', { ticks: 90 })
    expect(feet(game).z).toBeLessThan(-4.5)
    expect(game.actor('crate').position.z).toBeLessThan(feet(game).z - 0.75)
    game.actor('player').teleport([5, 0, 0])
    await game.hold('forward', { ticks: 90 })
    expect([feet(game).z, game.actor('safe').position.z]).toEqual([expect.closeTo(-1.18, 1), expect.closeTo(-2, 1)])
    const crate = game.actor('crate').position
    game.actor('player').teleport([crate.x, 3, crate.z])
    await game.step(120)
    expect([feet(game).y, crate.y]).toEqual([expect.closeTo(1, 1), expect.closeTo(0.5, 1)])
  })
})

test('a pebble underfoot is kicked along, and not stood on or trodden through a wall', async () => {
  const game = await withPlayer(
    <>
      <Crate size={0.15} position={[0, 0.1, -1]} />
      <Block size={[9, 3, 0.05]} position={[0, 1.5, -4]} body="world" />
    </>,
  )
  const heights = await trace(game, 120, () => feet(game).y, ['forward'])
  const { y, z } = game.actor('crate').position
  expect([Math.max(...heights) < 1e-3, z < -1.5, z > -4, y > 0]).toEqual([true, true, true, true])
})

describe('jumping and crouching', () => {
  test.each([52, 70])('jumping again and again does not climb a slope of %i°', async (degrees) => {
    const game = await withPlayer(
      <group position={[0, 0, -2]} rotation={[(degrees * Math.PI) / 180, 0, 0]}>
        <Block size={[9, 1, 40]} position={[0, -0.5, -20]} />
      </group>,
    )
    const heights = []
    for (let i = 0; i < 200; i++) {
      await game.hold(['forward', 'jump'])
      heights.push(...(await trace(game, 1, () => feet(game).y, ['forward'])))
    }
    expect(Math.max(...heights)).toBeLessThan(1.3)
  })

  test('a light crate on its head goes up with it, and a knock slides it along the ground', async () => {
    const game = await withPlayer(<Crate size={0.5} position={[0, 2.1, 0]} />)
    await game.step(10)
    expect(Math.max(...(await trace(game, 40, () => feet(game).y, ['jump'])))).toBeGreaterThan(0.8)
    game.actor('player').teleport([9, 0, 0])
    await game.step(90)
    game.actor('player').body.applyImpulse([700, 0, 0])
    await game.step(60)
    expect(feet(game).x - 9).toBeCloseTo(10 ** 2 / (2 * 20), 0)
  })

  test('a jump rises by its height, once, and a ceiling cuts it short', async () => {
    const game = await withPlayer(<Block size={[4, 1, 4]} position={[9, 2.7, 0]} />)
    const jump = async () =>
      Math.max(...(await trace(game, 20, () => feet(game).y, ['jump'])), ...(await trace(game, 60, () => feet(game).y)))
    expect(await jump()).toBeCloseTo(1.1, 1)
    game.actor('player').teleport([9, 0, 0])
    expect(await jump()).toBeCloseTo(0.4, 1)
    expect(feet(game).y).toBeCloseTo(0, 4)
  })

  test.each([
    [4, true],
    [12, false],
  ])('a jump %i ticks after walking off an edge works: %s', async (late, works) => {
    const game = await withPlayer(<Block size={[2, 9, 2]} position={[0, 4.5, 0]} />, { position: [0, 9, 0] })
    do await game.hold('forward')
    while (game.actor('player').grounded)
    await game.step(late)
    await game.press('jump')
    expect(game.actor('player').velocity.y > 0).toBe(works)
  })

  test('it crouches under a beam, and cannot stand until it is out', async () => {
    const game = await withPlayer(<Block size={[4, 1, 2]} position={[0, 1.8, -3]} />)
    await game.hold('forward', { ticks: 60 })
    expect(feet(game).z).toBeGreaterThan(-2)
    await game.hold(['forward', 'crouch'], { ticks: 40 })
    await game.step(30)
    expect([game.actor('player').crouching, game.camera.position.y]).toEqual([true, expect.closeTo(1, 1)])
    await game.hold('forward', { ticks: 90 })
    expect([game.actor('player').crouching, game.camera.position.y]).toEqual([false, expect.closeTo(1.7, 2)])
  })

  test('an impulse launches it', async () => {
    const game = await withPlayer(null)
    await game.step()
    game.actor('player').body.velocity = [0, 9.81, 0]
    await game.step(60)
    expect(feet(game).y).toBeCloseTo(9.81 / 2, 1)
  })
})

describe('things that move', () => {
  function Mover({ move, ...props }) {
    const [ref, time] = [useRef(null), useRef(0)]
    useTick((step) => move(ref.current, (time.current += step)))
    return (
      <Actor
        ref={ref}
        name="mover"
        shape="box"
        size={[4, 0.2, 4]}
        position={[0, 4.9, 0]}
        body={{ kinematic: true }}
        {...props}
      />
    )
  }

  test.each([
    ['sideways', (it, t) => (it.position.x = 3 * Math.sin(2 * t))],
    ['up and down', (it, t) => (it.position.y = 4.9 + 3 * Math.sin(2 * t))],
    ['round', (it, t) => (it.rotation.y = t)],
  ])('it rides a platform that goes %s without slipping or shaking', async (_, move) => {
    const game = await withPlayer(<Mover move={move} />, { position: [1, 5, 0] })
    await game.step(5)
    const places = await trace(game, 240, () => game.actor('mover').worldToLocal(game.camera.position.clone()))
    expect(Math.max(...places.slice(30).map((place) => place.distanceTo(places[30])))).toBeLessThan(2e-3)
    expect(places[30].y).toBeCloseTo(1.8, 2)
  })

  test('a lift does not press it through the floor, and a teleported platform does not fling it', async () => {
    const pressed = await withPlayer(
      <Mover move={(it, t) => (it.position.y = Math.max(3 - 2 * t, 0.1))} position={[0, 3, 0]} />,
    )
    expect(Math.min(...(await trace(pressed, 120, () => feet(pressed).y)))).toBeGreaterThan(-1e-3)
    const flung = await withPlayer(<Mover move={(it, t) => (it.position.x = t > 0.49 ? 5 : 0)} />, {
      position: [0, 5, 0],
    })
    await flung.step(29)
    await flung.hold('jump', { ticks: 30 })
    expect(feet(flung).x).toBeCloseTo(5, 1)
  })

  test("it waits for a floor behind the game's own Suspense, and so does a crate", async () => {
    let arrive
    const Late = lazy(() => new Promise((resolve) => (arrive = () => resolve({ default: Floor }))))
    const game = await play(
      <Physics>
        <Suspense>
          <Late />
        </Suspense>
        <Player />
        <Crate position={[3, 0.6, 0]} />
      </Physics>,
    )
    await game.step(60)
    arrive()
    await vi.waitFor(() => game.actor('floor'))
    await game.step(60)
    expect([feet(game).y, game.actor('crate').position.y]).toEqual([expect.closeTo(0), expect.closeTo(0.5, 1)])
  })

  test('a moving wall shoves it', async () => {
    const game = await withPlayer(
      <Mover size={[1, 3, 4]} position={[-2, 1.5, 0]} move={(it, t) => (it.position.x = 2 * t - 2)} />,
    )
    await game.step(120)
    expect(feet(game).x).toBeCloseTo(2.8, 1)
  })

  test('a trigger hears it enter and leave once, crouch as it may, and does not slow it; a wall hears it once', async () => {
    const events = []
    const note =
      (what) =>
      ({ other }) =>
        events.push(`${what} ${other.name}`)
    const game = await withPlayer(
      <>
        <Trigger size={2} position={[0, 1, -3]} onEnter={note('enter')} onLeave={note('leave')} />
        <Block size={[4, 4, 1]} position={[0, 2, -9]} onCollide={note('bump')} />
      </>,
    )
    await game.hold('forward', { ticks: 45 })
    await game.hold('crouch', { ticks: 10 })
    await game.hold('forward', { ticks: 45 })
    expect(feet(game).z).toBeCloseTo(-6, 1)
    await game.hold('forward', { ticks: 90 })
    expect(events).toEqual(['enter player', 'leave player', 'bump player'])
  })

  test('it waits for a floor that is loading', async () => {
    const game = await withPlayer(null, {}, { assets: 'stories/public' })
    await game.step()
    const loading = game.rerender(
      <Physics>
        <Floor key="new" shape={undefined} model="/lantern.glb" />
        <>
          <Player />
          {null}
        </>
      </Physics>,
    )
    game.engine.advance(1)
    expect([game.actor('floor').loaded, feet(game).y]).toEqual([false, expect.closeTo(0, 3)])
    await loading
  })
})

describe('useGrab', () => {
  const hand = {}
  const Hand = (options) => void Object.assign(hand, { current: useGrab(options) })
  async function facing(scene, options = {}, gameOptions?) {
    const events = []
    const handlers = Object.fromEntries(
      ['onPush', 'onPull', 'onGrab', 'onDrop', 'onThrow'].map((name) => [
        name,
        ({ actor }) => events.push(`${name} ${actor.name}`),
      ]),
    )
    const wrap = (inside) => (
      <>
        <Player />
        <Hand {...handlers} {...options} />
        {inside}
      </>
    )
    const game = await onFloor(wrap(scene), gameOptions)
    game.aimAt('crate')
    return { game, events, crate: game.actor('crate').position, show: (next) => game.show(wrap(next)) }
  }

  test.each([
    ['primary', 'onPush', -1],
    ['secondary', 'onPull', 1],
  ])('%s moves the body under the crosshair', async (action, event, sign) => {
    const { game, events, crate } = await facing(<Crate position={[0, 0.5, -3.5]} />)
    await game.press(action)
    await game.step(60)
    expect([events, sign * (crate.z + 3.5) > 1.5]).toEqual([[`${event} crate`], true])
  })

  test.each([
    ['out of reach', <Crate key={0} position={[0, 0.5, -4.6]} />],
    [
      'behind a wall',
      <>
        <Crate position={[0, 0.5, -3]} />
        <Block size={[4, 4, 0.1]} position={[0, 2, -1]} />
      </>,
    ],
    ['static', <Crate key={0} static position={[0, 0.5, -3]} />],
  ])('a crate that is %s is left alone', async (_, scene) => {
    const { game, events } = await facing(scene)
    for (const action of ['primary', 'secondary', 'use']) await game.press(action)
    expect([events, hand.current.target]).toEqual([[], null])
  })

  test('what is picked up comes along, drops, and is thrown the same at any frame rate', async () => {
    const run = async (frameRate) => {
      const { game, events, crate } = await facing(<Crate size={0.6} position={[0, 0.3, -3]} />, {}, { frameRate })
      await game.press('use')
      game.aimAt([9, 1.7, 0])
      await game.hold('forward', { ticks: 60 })
      await game.step(30)
      expect([hand.current.held.name, crate.distanceTo(new Vector3(5.3, 1.7, 0)) < 0.2]).toEqual(['crate', true])
      await game.press('use')
      await game.step(60)
      expect([hand.current.held, crate.y]).toEqual([null, expect.closeTo(0.3, 1)])
      game.aimAt('crate')
      await game.press('use')
      game.aimAt([99, 30, 0])
      await game.step(30)
      await game.press('primary')
      await game.step(120)
      expect([events, crate.x > 15]).toEqual([['onGrab crate', 'onDrop crate', 'onGrab crate', 'onThrow crate'], true])
      return crate.toArray()
    }
    expect(await run(144)).toEqual(await run(30))
  })

  test.each(['box', 'world'])('a held crate cannot be forced or swung through a thin %s wall', async (body) => {
    const { game, crate } = await facing(
      <>
        <Crate size={0.4} position={[0, 0.2, -1.5]} />
        <Block body={body} size={[40, 9, 0.05]} position={[0, 4, -3]} />
      </>,
    )
    await game.press('use')
    for (let i = 0; i < 12; i++) {
      game.aimAt([feet(game).x + (i % 2 ? 3 : -3), i % 3, -9])
      const depths = await trace(game, 20, () => crate.z, ['forward', 'sprint'])
      expect(Math.min(...depths)).toBeGreaterThan(-2.9)
    }
    await game.press('primary')
    await game.step(30)
    expect(crate.z).toBeGreaterThan(-2.9)
  })

  test('the crate underfoot cannot be moved', async () => {
    const { game, events } = await facing(<Crate position={[0, 0.5, -3]} />)
    game.actor('player').teleport([0, 1, -2.9])
    await game.step(5)
    game.aimAt('crate')
    for (const action of ['use', 'secondary', 'primary']) await game.press(action)
    expect(events).toEqual([])
  })

  test('a cutscene makes the hand let go, and keeps it idle', async () => {
    const crate = <Crate position={[0, 0.5, -3]} />
    const { game, events, show } = await facing(<>{crate}</>)
    await game.press('use')
    await show(
      <>
        {crate}
        <CinematicCamera position={[0, 2, 0]} target="crate" />
      </>,
    )
    for (const action of ['secondary', 'use', 'primary']) await game.press(action)
    expect(events).toEqual(['onGrab crate', 'onDrop crate'])
  })

  test('a crate removed while held is dropped, and one that is too heavy is not lifted', async () => {
    const { game, events, show } = await facing(<Crate position={[0, 0.5, -3]} />)
    await game.press('use')
    await show(<Crate key="heavy" position={[0, 0.5, -3]} body={{ mass: 100 }} />)
    await game.step(2)
    await game.press('use')
    expect([events, hand.current.held, logged(game)]).toEqual([['onGrab crate', 'onDrop crate'], null, []])
  })
})

const corpus = process.env.FOOTLIGHT_CORPUS
test.skipIf(!corpus)('it climbs a real model of stairs (skipped without FOOTLIGHT_CORPUS)', async () => {
  const game = await withPlayer(
    <Actor static model="/art/dungeon/stairs.glb" body="world" />,
    { position: [0, 0, 6] },
    { assets: corpus },
  )
  expect(Math.max(...(await trace(game, 90, () => feet(game).y, ['forward'])))).toBeCloseTo(4, 0)
})
