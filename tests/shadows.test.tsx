import fc from 'fast-check'
import { Actor, Actors, Light, lightsTouching, Skybox } from 'footlight'
import { AdditiveBlending, BackSide, Box3, Camera, DataTexture, MeshStandardMaterial, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { Reach } from '../src/lighting/reach.js'
import { aimThrough, facesLit, facesSeeingBox } from '../src/lighting/shadows/faces.js'
import { ATLAS_FACE, levelFor, MOST_SHADOWS, SMALLEST, Tiles } from '../src/lighting/shadows/tiles.js'
import { poissonDisc } from '../src/render/poisson-glsl.js'
import { logged, play, quiet } from './play.js'

const FACE_BUDGET = 36
const torches = (count, props = {}) =>
  Array.from({ length: count }, (_, i) => (
    <Light key={i} name={`${i}`} shadow flicker range={4} position={[i * 10, 2, 0]} {...props} />
  ))
const floor = <Actor static shape="plane" size={[4000, 1, 20]} />

async function redraws(game, change?) {
  await change?.()
  await game.step()
  return game.engine.stats.shadowRedraws
}

describe('redrawing', () => {
  test('forty torches all have shadows in the first frame, and with nothing moving none is drawn again', async () => {
    const game = await play(
      <>
        {floor}
        {torches(40)}
      </>,
    )
    expect(game.engine.stats).toMatchObject({ shadows: 40, shadowRedraws: 240 })
    for (let i = 0; i < 30; i++) expect(await redraws(game)).toBe(0)
  })

  test.each([
    ['a scrolled cut-out', (material) => (material.map.offset.x = 0.5)],
    ['a displacement', (material) => (material.displacementScale = 3)],
    ['a displacement map', (material) => (material.displacementMap.needsUpdate = true)],
    ['shadowSide', (material) => (material.shadowSide = BackSide)],
    ['blending', (material) => (material.blending = AdditiveBlending)],
  ])('a change of %s redraws', async (_, change) => {
    const [map, displacementMap] = [0, 1].map(() => new DataTexture(new Uint8Array(4), 1, 1))
    const material = new MeshStandardMaterial({ map, displacementMap, alphaTest: 0.5 })
    const game = await play(
      <>
        {torches(1)}
        <Actor shape="box" material={material} />
      </>,
    )
    expect(await redraws(game)).toBe(0)
    expect(await redraws(game, () => change(material))).toBeGreaterThan(0)
  })

  const casters = {
    actor: (props) => <Actor name="it" shape="box" size={0.4} {...props} />,
    transparent: (props) => <Actor name="it" shape="box" size={0.4} material={{ opacity: 0.9 }} {...props} />,
    copies: (props) => <Actors name="it" shape="box" size={0.4} transforms={[[0, 0, 0]]} {...props} />,
    mesh: (props) => (
      <mesh name="it" castShadow {...props}>
        <boxGeometry args={[0.4, 0.4, 0.4]} />
      </mesh>
    ),
  }
  test.each(Object.keys(casters))(
    'a caster (%s) that comes, moves, hides or goes redraws only the faces that see it',
    async (kind) => {
      const scene = (props?) => (
        <>
          {floor}
          {torches(3)}
          {props && casters[kind](props)}
        </>
      )
      const game = await play(scene())
      const after = async (props?) => (
        await game.rerender(scene(props)),
        game.engine.stats.shadowRedraws + (await redraws(game))
      )
      expect([
        await after({ position: [2, 2, 0] }),
        await after({ position: [2.1, 2, 0] }),
        await after({ position: [12, 2, 0] }),
        await after({ position: [12, 2, 0], visible: false }),
        await after({ position: [12, 2, 0] }),
        await after({ position: [5, 9, 0] }),
        await after({ position: [5, 8, 0] }),
        await after({ position: [2, 2, 0], castShadow: false }),
        await after(),
      ]).toEqual([1, 1, 2, 1, 1, 1, 0, 0, 0])
    },
  )

  test('a light is drawn again when it moves or reaches further, and not for its colour; a spot needs only its own faces', async () => {
    const game = await play(
      <>
        {floor}
        {torches(1)}
        <Light name="spot" type="spot" shadow angle={0.3} position={[0, 5, 0]} />
      </>,
    )
    const [torch, spot] = [game.actor('0'), game.actor('spot')]
    expect([
      await redraws(game, () => torch.color.set('red')),
      await redraws(game, () => torch.position.x++),
      await redraws(game, () => torch.range++),
      await redraws(game, () => spot.position.y++),
    ]).toEqual([0, 6, 6, 1])
  })

  test('when every light moves, a frame draws no more than its budget, and none is left waiting', async () => {
    const game = await play(
      <>
        {floor}
        {torches(30)}
      </>,
    )
    for (let i = 0; i < 30; i++) game.actor(`${i}`).position.y += 0.1
    const counts = []
    for (let i = 0; i < 8; i++) counts.push(await redraws(game))
    expect(counts).toEqual([...Array(180 / FACE_BUDGET).fill(FACE_BUDGET), 0, 0, 0])
  })

  test("the sun's shadow is drawn again when the camera or a caster moves", async () => {
    const game = await play(
      <>
        <Light type="sun" shadow position={[1, 2, 1]} />
        <Actor name="it" shape="box" />
      </>,
    )
    expect([
      await redraws(game),
      await redraws(game, () => game.camera.position.x++),
      await redraws(game, () => game.actor('it').position.x++),
      await redraws(game),
    ]).toEqual([0, 2, 2, 0])
  })
})

test.each([
  ['paused', { paused: true }],
  ['at a time scale of 0', { timeScale: 0 }],
  ['in the editor', { editing: true }],
])('lights that come beyond the budget of a frame get their shadows in a game that is %s', async (_, state) => {
  const game = await play(torches(1))
  await game.step()
  const { engine } = game
  if ('paused' in state) engine.pause()
  else Object.assign(engine, state)
  await game.rerender(torches(10))
  for (let i = 0; i < 3; i++) engine.advance(0)
  expect(engine.stats.shadows).toBe(10)
})

test('past the limit the nearest lights keep the largest tiles, and the rest fade in and out as the camera travels', async () => {
  const game = await play(
    <>
      {floor}
      {torches(200)}
    </>,
    { camera: { position: [0, 2, 5] } },
  )
  const shadows = Array.from({ length: 200 }, (_, i) => game.actor(`${i}`).source.shadow)
  expect([game.engine.stats.shadows, shadows[199].strength, shadows[0].tile.size > shadows[120].tile.size]).toEqual([
    MOST_SHADOWS,
    0,
    true,
  ])
  for (let i = 0; i < 400; i++) {
    const before = shadows.map(({ strength }) => strength)
    game.camera.position.x = Math.min(i * 10, 1990)
    await game.step()
    expect(Math.max(...shadows.map(({ strength }, n) => Math.abs(strength - before[n])))).toBeLessThan(0.05)
  }
  expect([shadows[0].strength, shadows[199].strength, shadows[199].tile.size > shadows[80].tile.size]).toEqual([
    0,
    1,
    true,
  ])
})

test("a warning about a sky's sun names the sky, and not a light that the game never wrote", async () => {
  const sun = <Light key="sun" type="sun" position={[1, 1, 1]} shadow />
  const game = quiet(await play([sun]))
  await game.rerender([sun, <Skybox key="sky" name="dusk" shadow />])
  await game.step()
  expect(logged(game, 'warn')).toEqual([expect.stringMatching(/^<Skybox name="dusk">'s sun casts no shadow/)])
})

describe('the atlas', () => {
  test('tiles never overlap, and all the room comes back', () => {
    const operation = fc.oneof(
      fc.integer({ min: 1, max: SMALLEST }),
      fc.nat().map((n) => -n),
    )
    fc.assert(
      fc.property(fc.array(operation, { maxLength: 80 }), (operations) => {
        const tiles = new Tiles()
        const live = []
        for (const n of operations) {
          if (n <= 0) live.splice(-n % (live.length || 1), 1).forEach((tile) => tiles.give(tile))
          else live.push(...[tiles.take(n)].filter(Boolean))
        }
        const apart = (a, b) => a.x + 3 * a.size <= b.x || a.y + 2 * a.size <= b.y
        expect(live.every((a) => live.every((b) => a === b || apart(a, b) || apart(b, a)))).toBe(true)
        for (const tile of live) tiles.give(tile)
        expect(tiles.take(0).size).toBe(ATLAS_FACE)
      }),
      { seed: 5 },
    )
  })

  test('the sizes that are handed out fit, for any number of lights', () => {
    for (let count = 1; count <= MOST_SHADOWS; count++) {
      const tiles = new Tiles()
      expect(Array.from({ length: count }, (_, rank) => tiles.take(levelFor(rank, count))).every(Boolean)).toBe(true)
    }
  })

  test('a face whose camera sees a point is among those that a box round it, or a cone through it, needs', () => {
    const vector = fc
      .tuple(...[0, 1, 2].map(() => fc.integer({ min: -40, max: 40 })))
      .map((xyz) => new Vector3(...xyz).divideScalar(10))
    fc.assert(
      fc.property(vector, vector, (point, other) => {
        fc.pre(point.length() > 0.2 && other.length() > 0)
        const camera = new Camera()
        const seeing = [0, 1, 2, 3, 4, 5].filter((face) => {
          aimThrough(camera, new Vector3(), face, ATLAS_FACE >> SMALLEST)
          return (
            camera.matrixWorld.determinant() > 0 &&
            point
              .clone()
              .project(camera)
              .toArray()
              .every((n) => Math.abs(n) <= 1)
          )
        })
        const cone = Object.assign(new Reach(), {
          direction: other.clone().normalize(),
          angle: Math.min(other.angleTo(point) + 1e-6, Math.PI),
        })
        const forBox = facesSeeingBox(new Box3().setFromPoints([point, other]), {
          from: new Vector3(),
          radius: point.length() + 1e-6,
        })
        const forCone = cone.angle <= Math.PI / 2 ? facesLit(cone) : 63
        return seeing.length > 0 && seeing.every((face) => forBox & forCone & (1 << face))
      }),
      { seed: 6, numRuns: 500 },
    )
  })

  test.each([5, 12])("the filter's %i points are balanced, inside the disc and apart", (count) => {
    const points = poissonDisc(count)
    expect([0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0))).toEqual([
      expect.closeTo(0),
      expect.closeTo(0),
    ])
    for (const a of points) {
      expect(Math.hypot(...a)).toBeLessThan(1.0001)
      for (const b of points)
        if (a !== b) expect(Math.hypot(a[0] - b[0], a[1] - b[1])).toBeGreaterThan(1.2 / Math.sqrt(count))
    }
  })
})

test("a projector touches what is inside the corners of its slide, and lets go of the slide's file", async () => {
  const map = new DataTexture(new Uint8Array(16), 4, 1)
  const scene = (slide) => (
    <>
      <Light type="projector" map={slide} angle={0.2} position={[0, 0, 10]} />
      <Actor name="it" shape="box" position={[7, 0, 0]} />
    </>
  )
  const game = quiet(await play(scene(map)))
  expect(lightsTouching(game.actor('it'))).toHaveLength(1)
  await game.rerender(scene('/gone.png'))
  expect([lightsTouching(game.actor('it')), logged(game)]).toEqual([[], [expect.stringContaining('"/gone.png"')]])
  await game.rerender(null)
  expect(game.engine.heaps.dump().filter(({ heap }) => heap !== 'engine')).toEqual([])
})

test.each([
  [{ shadow: 'soft' }, 'has shadow "soft". Give true or "stencil".'],
  [{ type: 'ambient', shadow: true }, 'an ambient light comes from everywhere'],
  [{ castShadow: true }, 'what three calls "shadow"'],
  [{ map: '/a.png' }, 'Set type="projector"'],
])('%j is reported', async (props, message) => {
  const game = quiet(await play(null))
  await game.rerender(<Light {...props} />)
  expect(logged(game)).toEqual([expect.stringContaining(message)])
})
