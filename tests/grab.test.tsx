import { CinematicCamera, useFpsControls } from 'footlight'
import { useGrab } from 'footlight/physics'
import { Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { Block, Crate, onFloor, trace } from './physics-scene.js'
import { logged } from './play.js'

const Player = (options) => void useFpsControls(options)
const feet = (game) => game.actor('player').position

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

  test('a crate that is resized while it is held stays weightless, and falls when it is dropped', async () => {
    const { game, crate } = await facing(<Crate position={[0, 0.5, -3]} />)
    await game.press('use')
    game.aimAt([0, 1.6, -9])
    await game.step(60)
    const height = crate.y
    game.actor('crate').scale.setScalar(0.9)
    await game.step(60)
    expect(crate.y).toBeCloseTo(height, 3)
    await game.press('use')
    await game.step(60)
    expect(crate.y).toBeLessThan(0.6)
  })

  test('a crate that was removed from the hand is dropped before the next is picked up', async () => {
    const next = <Crate key="next" name="next" position={[2, 0.5, -2]} />
    const { game, events, show } = await facing([<Crate key="first" position={[0, 0.5, -3]} />, next])
    await game.press('use')
    game.aimAt('next')
    await game.step(1)
    await show([next])
    await game.press('use')
    expect(events).toEqual(['onGrab crate', 'onDrop crate', 'onGrab next'])
  })

  test('a load does not lose the drop of a crate that was removed just before the save', async () => {
    const { game, events, show } = await facing(<Crate position={[0, 0.5, -3]} />)
    await game.press('use')
    await show(null)
    await game.engine.load(await game.engine.save())
    await game.step(2)
    expect([events, logged(game)]).toEqual([['onGrab crate', 'onDrop crate'], []])
  })
})
