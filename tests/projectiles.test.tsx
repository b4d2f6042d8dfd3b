import { Actor, NavAgent, NavGraph, useThirdPersonControls, useTick } from 'footlight'
import { useRef } from 'react'
import { describe, expect, test } from 'vitest'
import { graphOf } from './nav-agent-scene.js'
import { Block, Crate, onFloor, Player, trace } from './physics-scene.js'
import { logged, quiet } from './play.js'

const line = graphOf({ 1: [0, 0], 2: [0, 4] }, '1-2')

const Guard = (props) => (
  <NavGraph graph={line}>
    <NavAgent name="guard" position={[0, 0, 0]} {...props} />
  </NavGraph>
)

function Hero({ children = null, ...options }) {
  useThirdPersonControls('hero', options)
  return <Actor name="hero">{children}</Actor>
}

const Bullet = ({ height = 1, speed = 30, ...props }) => (
  <Actor
    name="bullet"
    shape="sphere"
    size={0.1}
    position={[0, height, -3.1]}
    body={{ velocity: [0, 0, speed], gravityScale: 0, restitution: 1 }}
    {...props}
  />
)

/** Kinematic, and moved along +Z at 6 m/s. */
function Blade(props) {
  const blade = useRef(null)
  useTick((step) => (blade.current.position.z += 6 * step))
  return (
    <Actor
      ref={blade}
      name="blade"
      shape="box"
      size={0.3}
      position={[0, 1, -3]}
      body={{ kinematic: true }}
      {...props}
    />
  )
}

/** Handlers that note who met whom, leaving out the floor. */
function listen() {
  const events = []
  const as = (who) => (event) => event.other.name !== 'floor' && events.push({ who, ...event })
  return { events, as, names: () => events.map(({ who, other }) => `${who} meets ${other.name}`).toSorted() }
}

describe.each([
  ['guard', Guard],
  ['hero', Hero],
  ['player', Player],
])('the %s', (name, Target) => {
  test.each([
    [5, 1],
    [30, 1],
    [300, 1],
    [30, 4],
  ])('and a bullet at %s m/s each hear of one collision, with %s substeps', async (speed, substeps) => {
    const { events, as, names } = listen()
    const scene = (
      <>
        <Target onCollide={as(name)} />
        <Bullet speed={speed} onCollide={as('bullet')} />
      </>
    )
    const game = await onFloor(scene, {}, { substeps })
    await game.step(60)
    expect(names()).toEqual([`bullet meets ${name}`, `${name} meets bullet`])
    for (const { who, point, normal, strength } of events) {
      expect(point.z).toBeCloseTo(-0.3, 0)
      expect(normal.z).toBeCloseTo(who === 'bullet' ? -1 : 1)
      expect(strength).toBeGreaterThan(0.9 * speed)
    }
  })

  test.each([0.3, 0.6])('is hit once by a slow bullet %s m above the floor', async (height) => {
    const { as, names } = listen()
    const game = await onFloor(
      <>
        <Target />
        <Bullet height={height} speed={2} onCollide={as('bullet')} />
      </>,
    )
    await game.step(150)
    expect(names()).toEqual([`bullet meets ${name}`])
  })

  test('hears of a bullet that has no handler of its own', async () => {
    const { as, names } = listen()
    const game = await onFloor(
      <>
        <Target onCollide={as(name)} />
        <Bullet />
      </>,
    )
    await game.step(30)
    expect(names()).toEqual([`${name} meets bullet`])
  })

  test('and a kinematic blade meet once, whichever of them listens', async () => {
    for (const who of [name, 'blade']) {
      const { as, names } = listen()
      const game = await onFloor(
        <>
          <Target onCollide={who === name ? as(who) : undefined} />
          <Blade onCollide={who === name ? undefined : as(who)} />
        </>,
      )
      await game.step(60)
      expect(names()).toEqual([who === name ? `${name} meets blade` : `blade meets ${name}`])
    }
  })
})

test('a collision gives the body of what was met, so that a bullet can knock a character back', async () => {
  const game = await onFloor(
    <>
      <Hero />
      <Bullet onCollide={({ otherBody }) => otherBody.applyImpulse([0, 0, 70 * 4])} />
    </>,
  )
  await game.step(60)
  // At 4 m/s, slowed by 20 m/s².
  expect(game.actor('hero').position.z).toBeCloseTo(4 ** 2 / (2 * 20), 1)
})

test('a character hears of what it walks into, and of its landing', async () => {
  const { as, names } = listen()
  const landings = []
  const onCollide = (event) => (event.other.name === 'floor' ? landings.push(event.strength) : as('player')(event))
  const game = await onFloor(
    <>
      <Player position={[0, 2, 0]} onCollide={onCollide} />
      <Crate position={[0, 0.5, -2]} body={{ mass: 20 }} onCollide={as('crate')} />
    </>,
  )
  await game.step(60)
  await game.hold('forward', { ticks: 60 })
  expect(names()).toEqual(['crate meets player', 'player meets crate'])
  expect(landings).toEqual([expect.closeTo(Math.sqrt(2 * 9.81 * 2), 0)])
})

test('a kinematic body hears of the walls and the other kinematic bodies that it passes through', async () => {
  const { events, as, names } = listen()
  const game = await onFloor(
    <>
      <Blade onCollide={as('blade')} />
      <Block name="wall" size={[2, 2, 0.5]} position={[0, 1, 0]} />
      <Crate name="door" position={[0, 1, 2]} body={{ kinematic: true }} />
    </>,
  )
  await game.step(70)
  expect(names()).toEqual(['blade meets door', 'blade meets wall'])
  expect(events[0].point.z).toBeCloseTo(-0.25, 0)
  expect(game.actor('blade').position.z).toBeCloseTo(4)
})

test('an agent and a body that it carries do not meet', async () => {
  const { as, names } = listen()
  const game = await onFloor(
    <Guard to={2} onCollide={as('guard')}>
      <Crate name="shield" position={[0, 1, 0]} onCollide={as('shield')} />
    </Guard>,
  )
  await game.step(30)
  expect(names()).toEqual([])
})

test.each([
  ['sword', [0.1, 0.1, 1.2], [0.2, 1, 0.5]],
  ['board', [1, 0.2, 1], [0, 0.2, 0]],
  ['parasol', [1, 0.1, 1], [0, 1.9, 0]],
])(
  'a character walks and jumps as if it did not carry its %s, which meets other things',
  async (name, size, position) => {
    const { as, names } = listen()
    const paths = []
    const held = <Crate name={name} size={size} position={position} body={{ kinematic: true }} onCollide={as(name)} />
    for (const children of [null, held]) {
      const game = await onFloor(
        <>
          <Hero onCollide={as('hero')}>{children}</Hero>
          <Block name="curtain" size={[4, 6, 0.1]} position={[0, 3, -3]} body={{ ignores: ['player'] }} />
        </>,
      )
      const where = () => game.actor('hero').position.toArray()
      paths.push([
        await trace(game, 20, where),
        await trace(game, 70, where, ['forward']),
        await trace(game, 70, where, ['left', 'jump']),
      ])
    }
    expect(paths[1]).toEqual(paths[0])
    expect(new Set(names())).toEqual(new Set([`${name} meets curtain`]))
  },
)

test.each([true, false])('a load in the middle of a touch does not report it again (exact: %s)', async (exact) => {
  const { as, names } = listen()
  const game = await onFloor(
    <>
      <Hero onCollide={as('hero')} />
      <Bullet height={0.3} speed={2} onCollide={as('bullet')} />
    </>,
  )
  await game.step(88)
  expect(names()).toHaveLength(2)
  const save = await game.engine.save()
  if (!exact) for (const world of Object.values(save.systems.physics)) delete world.exact
  await game.engine.load(save)
  await game.step(60)
  expect(names()).toHaveLength(2)
})

test('a velocity on a body that is not dynamic is reported', async () => {
  const game = quiet(await onFloor(null))
  await game.show(<Crate body={{ kinematic: true, velocity: [1, 0, 0] }} />)
  expect(logged(game)).toEqual([
    '<Actor name="crate"> has body.velocity, which moves only a dynamic body. Move a kinematic actor in a tick.',
  ])
})
