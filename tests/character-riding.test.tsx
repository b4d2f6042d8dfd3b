import { Actor, useTick } from 'footlight'
import { Physics, Trigger } from 'footlight/physics'
import { lazy, Suspense, useRef } from 'react'
import { describe, expect, test, vi } from 'vitest'
import { Block, Crate, feet, Floor, Player, trace, withPlayer } from './physics-scene.js'
import { play } from './play.js'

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

  test('its groundSpeed is its own walking, and not a ride, a jump or a push against a wall', async () => {
    const game = await withPlayer(<Mover move={(it, t) => (it.position.x = 2 * t)} />, { position: [0, 5, 0] })
    const player = game.actor('player')
    await game.step(10)
    expect(player.velocity.x).toBeCloseTo(2)
    await game.press('jump')
    expect(new Set(await trace(game, 70, () => player.groundSpeed))).toEqual(new Set([0]))
    await game.hold('forward', { ticks: 10 })
    expect(player.groundSpeed).toBeCloseTo(4)

    const stopped = await withPlayer(<Block size={2} position={[0, 1, -2]} />)
    await stopped.hold('forward', { ticks: 30 })
    expect(stopped.actor('player').groundSpeed).toBeCloseTo(0)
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

  test.each([0.4, 2, 8])('a lift that rises at %f m/s does not take it through a ceiling', async (speed) => {
    const game = await withPlayer(
      <>
        <Mover move={(it, t) => (it.position.y = 0.9 + speed * Math.max(t - 0.1, 0))} position={[0, 0.9, 0]} />
        <Block size={[10, 0.2, 10]} position={[0, 3.1, 0]} />
      </>,
      { position: [0, 1, 0] },
    )
    const heights = await trace(game, Math.ceil(150 / speed) + 40, () => feet(game).y)
    expect(Math.max(...heights)).toBeCloseTo(3 - 1.8, 1)
    expect([feet(game).x, feet(game).y, feet(game).z]).toEqual([0, 0, 0].map((value) => expect.closeTo(value, 1)))
  })

  test('it can walk off a lift that has stopped too near a ceiling', async () => {
    const game = await withPlayer(
      <>
        <Mover move={(it, t) => (it.position.y = Math.min(0.9 + t, 1.4))} position={[0, 0.9, 0]} />
        <Block size={[10, 0.2, 10]} position={[0, 3.1, 0]} />
      </>,
      { position: [0, 1, 0] },
    )
    await game.step(40)
    await game.hold('forward', { ticks: 70 })
    expect(feet(game).y).toBeCloseTo(0)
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
