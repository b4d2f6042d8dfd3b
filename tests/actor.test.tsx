import { useFrame } from '@react-three/fiber'
import fc from 'fast-check'
import { Actor, Actors, useTask, useTick } from 'footlight'
import { createRandom } from 'footlight/core'
import { StrictMode, useLayoutEffect, useRef, useState } from 'react'
import {
  Box3,
  BoxGeometry,
  DataTexture,
  Frustum,
  MeshStandardMaterial,
  Raycaster,
  ShaderMaterial,
  Vector3,
} from 'three'
import { describe, expect, test, vi } from 'vitest'
import { drawn, sameMatrices, xOf } from './drawn.js'
import { logged, play, quiet } from './play.js'

const partOf = (actor) => actor.children.find((child) => child.isMesh)

describe('what is drawn', () => {
  test('any tree of actors, through any changes, draws what the same tree of plain meshes does', async () => {
    const triple = (values) => fc.tuple(values, values, values)
    const props = {
      key: fc.nat(3),
      isGroup: fc.boolean(),
      static: fc.boolean(),
      visible: fc.constantFrom(true, true, true, false),
      color: fc.constantFrom('red', 'blue'),
      position: triple(fc.constantFrom(0, 1, -2, 700)),
      rotation: triple(fc.constantFrom(0, 0, 0.5)),
      scale: triple(fc.constantFrom(1, 1, 1, 2, -1)),
    }
    const level = (depth) =>
      depth === 0
        ? fc.constant([])
        : fc.uniqueArray(fc.record({ ...props, children: level(depth - 1) }), {
            maxLength: 4,
            selector: ({ key }) => key,
          })
    // Enough resting siblings for their parent's walk to be cut short.
    const crowd = (plain) =>
      Array.from({ length: 33 }, (_, i) =>
        plain ? <mesh key={i} position={[i, 0, 0]} /> : <Actor key={i} static shape="box" position={[i, 0, 0]} />,
      )
    const build = (nodes, plain) =>
      nodes.map(({ key, isGroup, color, children, static: isStatic, ...rest }) => {
        const inside = [build(children, plain), key === 0 && children.length > 2 && crowd(plain)]
        if (isGroup)
          return (
            <group key={key} {...rest}>
              {inside}
            </group>
          )
        if (plain)
          return (
            <mesh key={key} {...rest}>
              {inside}
            </mesh>
          )
        return (
          <Actor key={key} {...rest} static={isStatic} shape="box" material={{ color }}>
            {inside}
          </Actor>
        )
      })
    const [ours, theirs] = [await play(null), await play(null)]
    const before = ours.engine.heaps.dump()
    await fc.assert(
      fc.asyncProperty(level(3), async (tree) => {
        await ours.rerender(
          <StrictMode>
            {build(tree, false)}
            {crowd(false)}
          </StrictMode>,
        )
        await theirs.rerender([build(tree, true), crowd(true)])
        const matrices = ({ scene }) => drawn(scene).map(({ matrix }) => matrix)
        return sameMatrices(matrices(ours), matrices(theirs))
      }),
      { seed: 4, numRuns: 150, endOnFailure: true },
    )
    await ours.rerender(null)
    expect([ours.engine.heaps.dump(), ours.engine.stats.batches, ours.engine.stats.actors]).toEqual([before, 0, 0])
  })

  test.each([
    ['box', [2, 3, 4], [2, 3, 4]],
    ['sphere', 3, [3, 3, 3]],
    ['cylinder', [2, 5, 2], [2, 5, 2]],
    ['capsule', [1, 3, 1], [1, 3, 1]],
    ['plane', [4, 1, 6], [4, 0, 6]],
    ['plane', [4, 6], [4, 0, 6]],
    ['box', undefined, [1, 1, 1]],
  ])('a %s of size %j fills %j, centred', async (shape, size, extents) => {
    const game = await play(<Actor name="it" shape={shape} size={size} />)
    const bounds = new Box3().setFromObject(game.actor('it'), true)
    expect(bounds.max.distanceTo(new Vector3(...extents).divideScalar(2))).toBeLessThan(1e-6)
    expect(bounds.min.distanceTo(bounds.max.clone().negate())).toBeLessThan(1e-6)
  })

  test('a ray hits a batched actor once, through its own mesh', async () => {
    const game = await play(<Actor name="it" static shape="box" position={[0, 0, -5]} />)
    const hits = new Raycaster(new Vector3(0.1, 0.2, 0), new Vector3(0, 0, -1)).intersectObject(game.scene)
    expect(hits.map(({ object, distance }) => [object.parent.name, distance])).toEqual([['it', 4.5]])
  })
})

describe('batching', () => {
  const field = (count, width) => {
    const random = createRandom(count)
    return Array.from({ length: count }, (_, i) => (
      <Actor
        key={i}
        static={i % 10 > 0}
        shape="box"
        material={{ color: ['red', 'green', 'blue', 'gold'][(i >> 4) % 4] }}
        position={[(random() - 0.5) * width, 0, (random() - 0.5) * width]}
      />
    ))
  }

  test.each([20, 200, 5000])('10,000 actors over %i m take at most 64 draw calls', async (width) => {
    const game = await play(field(10_000, width), { camera: { position: [0, width, 0], far: 1e5 } })
    await game.step()
    expect(game.engine.stats).toMatchObject({ actors: 10_000, triangles: 120_000 })
    expect(game.engine.stats.drawCalls).toBeLessThanOrEqual(64)
  })

  test('culling drops what is behind the camera, and nothing that is in view', async () => {
    const game = await play(field(3000, 400))
    const random = createRandom(5)
    for (let i = 0; i < 20; i++) {
      game.camera.position.set((random() - 0.5) * 400, 2, (random() - 0.5) * 400)
      game.aimAt([(random() - 0.5) * 400, 0, (random() - 0.5) * 400])
      const frustum = new Frustum().setFromProjectionMatrix(
        game.camera.projectionMatrix.clone().multiply(game.camera.matrixWorldInverse),
      )
      const inView = (copies) =>
        copies.filter(({ matrix }) => frustum.containsPoint(new Vector3().setFromMatrixPosition(matrix))).length
      const kept = drawn(game.scene, game.camera)
      expect(inView(kept)).toBe(inView(drawn(game.scene)))
    }
    game.camera.position.set(0, 2, -30)
    game.aimAt([0, 2, -200])
    expect(drawn(game.scene, game.camera).length).toBeLessThan(3000 * 0.6)
  })

  test('an actor that moves far from its batch is still drawn there, and is culled where it was', async () => {
    const game = await play(<Actor name="it" shape="box" />)
    for (let i = 0; i < 40; i++) {
      game.actor('it').position.x = 1000 + i
      await game.step()
    }
    expect(game.engine.stats.drawCalls).toBe(0)
    game.camera.position.x = 1039
    await game.step()
    expect(game.engine.stats.drawCalls).toBe(1)
  })

  test('transparent, mirrored, opted-out and plain-shader parts draw themselves', async () => {
    const material = new MeshStandardMaterial()
    const game = await play(
      <>
        <Actor shape="box" material={material} />
        <Actor shape="box" material={{ opacity: 0.5 }} position={[1, 0, 0]} />
        <Actor shape="box" scale={[-1, 1, 1]} position={[2, 0, 0]} />
        <Actor shape="box" batch={false} position={[3, 0, 0]} />
        <Actor shape="box" material={new ShaderMaterial()} position={[4, 0, 0]} />
      </>,
    )
    const loose = () =>
      drawn(game.scene)
        .filter(({ batched }) => !batched)
        .map(xOf)
    expect(loose()).toEqual([1, 2, 3, 4])
    material.transparent = true
    await game.step()
    expect(loose()).toEqual([0, 1, 2, 3, 4])
  })

  test("changes made straight to a static actor's mesh are drawn", async () => {
    const game = await play(<Actor name="it" static shape="box" />)
    const material = new MeshStandardMaterial()
    partOf(game.actor('it')).material = material
    await game.step()
    expect(drawn(game.scene).map((copy) => copy.material)).toEqual([material])
    partOf(game.actor('it')).visible = false
    await game.step()
    expect(drawn(game.scene)).toEqual([])
  })
})

test('resting actors follow a parent that is moved or hidden in a tick', async () => {
  const row = Array.from({ length: 40 }, (_, i) => (
    <Actor key={i} static position={[i, 0, 0]}>
      <Actor static shape="box" />
    </Actor>
  ))
  const game = await play(<group name="deck">{row}</group>)
  const deck = game.actor('deck')
  await game.step(2)
  deck.position.x = 100
  await game.step()
  expect(
    drawn(game.scene)
      .map(xOf)
      .toSorted((a, b) => a - b),
  ).toEqual(row.map((_, i) => 100 + i))
  deck.children[0].children[0].teleport([-1, 0, 0])
  deck.children[1].visible = false
  await game.step()
  expect(
    drawn(game.scene)
      .map(xOf)
      .toSorted((a, b) => a - b)
      .slice(0, 2),
  ).toEqual([99, 102])
  expect([deck.children.length, game.scene.children.length]).toEqual([40, 2])
})

describe('motion', () => {
  function Mover({ hook, onFrame, ...props }) {
    const ref = useRef(null)
    useTick(() => hook === 'tick' && ref.current.position.x++)
    useFrame(() => hook === 'frame' && ref.current.position.x++)
    useTask({ postRender: onFrame })
    return <Actor ref={ref} name="it" shape="box" {...props} />
  }

  test('a move in a tick is drawn interpolated, children too, and position is left alone', async () => {
    const seen = []
    const onFrame = () => seen.push([game.actor('it').position.x, ...drawn(game.scene).map(xOf)])
    const game = await play(
      <Mover hook="tick" onFrame={onFrame}>
        <mesh position={[10, 0, 0]} />
      </Mover>,
    )
    for (const ticks of [1, 0.25, 0.5, 0.5]) game.engine.advance(ticks / 60)
    expect(seen.map(([x, ...drawnAt]) => [x, ...drawnAt.toSorted((a, b) => a - b)])).toEqual([
      [1, 0, 10],
      [1, 0.25, 10.25],
      [1, 0.75, 10.75],
      [2, 1.25, 11.25],
    ])
    expect(game.actor('it').getWorldPosition(new Vector3()).x).toBe(2)
  })

  test('a turn in a tick is drawn along the arc', async () => {
    const game = await play(<Actor name="it" shape="box" />)
    game.engine.tasks.add({ tick: () => (game.actor('it').rotation.y += 1) })
    game.engine.advance(1.25 / 60)
    expect(drawn(game.scene)[0].matrix.elements[0]).toBeCloseTo(Math.cos(0.25), 6)
  })

  test('a move in useFrame, and a teleport in a tick, are drawn at once', async () => {
    const game = await play(<Mover hook="frame" />)
    game.engine.advance(1.5 / 60)
    expect(drawn(game.scene).map(xOf)).toEqual([1])
    await game.rerender(<Mover />)
    game.engine.tasks.add({ tick: () => game.actor('it').teleport([50, 0, 0]) })
    game.engine.advance(1 / 60)
    expect(drawn(game.scene).map(xOf)).toEqual([50])
  })

  test('a render with the same position does not undo a move', async () => {
    const game = await play(<Mover hook="tick" position={new Vector3(5, 0, 0)} />)
    await game.step(2)
    await game.rerender(<Mover hook="tick" position={new Vector3(5, 0, 0)} />)
    expect(game.actor('it').position.x).toBe(7)
  })

  test('a static actor ignores moves through its ref, and uploads nothing', async () => {
    const game = await play(<Mover hook="tick" static />)
    const { instanceMatrix } = game.scene.getObjectByProperty('isInstancedMesh', true)
    const { version } = instanceMatrix
    await game.step(3)
    expect([drawn(game.scene).map(xOf), instanceMatrix.version]).toEqual([[0], version])
  })
})

describe('materials', () => {
  test('equal descriptions share one material, however they are spelled', async () => {
    const looks = [
      { color: 'red', roughness: 1 },
      { roughness: 1, color: '#f00' },
      { color: 0xff0000, roughness: 1, map: undefined },
      { color: 'blue' },
    ]
    const game = await play(looks.map((material, i) => <Actor key={i} shape="box" material={material} size={i + 1} />))
    expect(game.engine.stats.drawCalls).toBe(2)
  })

  test('diffuse and normal maps tile separately, over one image each', async () => {
    const [map, normalMap, specularMap] = [0, 1, 2].map(() => new DataTexture(new Uint8Array(4)))
    const game = await play(
      <Actor name="it" shape="box" material={{ map, normalMap, specularMap, tiling: 2, normalTiling: [8, 4] }} />,
    )
    const { material } = partOf(game.actor('it'))
    const maps = [material.map, material.normalMap, material.specularColorMap]
    expect(maps.map(({ repeat }) => repeat.toArray())).toEqual([
      [2, 2],
      [8, 4],
      [2, 2],
    ])
    expect(maps.map(({ source }) => source.uuid)).toEqual(
      [map, normalMap, specularMap].map(({ source }) => source.uuid),
    )
    expect([map.repeat.x, material.map.colorSpace, material.normalMap.colorSpace]).toEqual([1, 'srgb', ''])
  })

  test("the game's own geometry and material are counted while in use, and never disposed", async () => {
    const [geometry, material, disposed] = [new BoxGeometry(), new MeshStandardMaterial(), vi.fn()]
    for (const each of [geometry, material]) each.addEventListener('dispose', disposed)
    const game = await play(<Actor geometry={geometry} material={material} />)
    expect(game.engine.heaps.dump()).toContainEqual({
      heap: 'scene',
      kind: 'geometry',
      name: 'BoxGeometry',
      bytes: 24 * 32 + 36 * 2,
    })
    await game.unmount()
    expect(disposed).not.toHaveBeenCalled()
  })
})

test.each([
  [{ shape: 'spere' }, '<Actor name="it"> has shape "spere". Did you mean "sphere"?'],
  [{ position: [0, NaN, 0] }, '<Actor name="it"> has position [0, NaN, 0]. Give three finite numbers.'],
  [{ size: [1, -1, 1] }, 'has size [1, -1, 1].'],
  [{ scale: 'big' }, 'has scale "big".'],
  [{ material: { colour: 'red' } }, 'has material.colour, which is not a field of a material. Did you mean "color"?'],
  [{ material: { color: 'rde' } }, 'has material.color "rde". Give a CSS colour'],
  [{ material: 'red' }, 'has material "red". Give a Material, or a description'],
])('the bad prop %j is reported once, and something is still drawn', async (props, message) => {
  const game = quiet(await play(null))
  for (let i = 0; i < 2; i++) await game.rerender(<Actor name="it" shape="box" {...props} />)
  await game.step()
  expect([logged(game), game.engine.stats.drawCalls]).toEqual([[expect.stringContaining(message)], 1])
})

describe('as a three object', () => {
  test.each([30, 144])(
    'a ray in a tick meets the true pose, and a camera moved in ticks and frames loses nothing, at %i Hz',
    async (frameRate) => {
      const distances = []
      function Scene() {
        const [one, many] = [useRef(null), useRef(null)]
        useFrame(({ camera, clock }) => (camera.position.y = Math.sin(clock.elapsedTime)))
        useTick(() => {
          many.current.set(0, [0, 0, --one.current.position.z])
          const ray = new Raycaster(new Vector3(0.1, 0.2, 0), new Vector3(0, 0, -1))
          distances.push([one, many].map(({ current }) => ray.intersectObject(current)[0].distance))
          game.camera.position.z--
        })
        return (
          <>
            <Actor ref={one} shape="box" />
            <Actors ref={many} shape="box" transforms={[[0, 0, 0]]} />
          </>
        )
      }
      const game = await play(<Scene />, { frameRate })
      await game.step(5)
      expect([distances, game.camera.position.z]).toEqual([
        [0.5, 1.5, 2.5, 3.5, 4.5].map((d) => [expect.closeTo(d), expect.closeTo(d)]),
        0,
      ])
    },
  )

  test('one that is placed by an effect as it spawns is not drawn on the way there', async () => {
    function Gun() {
      const [fired, setFired] = useState(false)
      useTick(() => setFired(true))
      return fired && <Bullet />
    }
    function Bullet() {
      const ref = useRef(null)
      useLayoutEffect(() => void (ref.current.position.x = 100), [])
      return <Actor ref={ref} shape="box" />
    }
    const game = await play(<Gun />)
    game.engine.advance(1.25 / 60)
    expect(drawn(game.scene).map(xOf)).toEqual([100])
  })

  test('a material and a geometry may be children, and onLoad says when there is something to measure', async () => {
    const sizes = []
    const onLoad = () => sizes.push(new Box3().setFromObject(game.actor('it')).max.x)
    const game = await play(null)
    await game.rerender(
      <Actor name="it" tags={null} onLoad={onLoad}>
        <boxGeometry args={[4, 1, 1]} />
        <meshBasicMaterial name="own" />
      </Actor>,
    )
    expect([drawn(game.scene).map(({ material }) => material.name), sizes]).toEqual([['own'], [2]])
  })

  test('matrices written by hand apply, on it and under it', async () => {
    const game = await play(
      <Actor name="it" shape="box">
        <group name="inner">
          <Actor shape="box" />
        </group>
      </Actor>,
    )
    for (const [name, x] of [
      ['it', 5],
      ['inner', 2],
    ]) {
      game.actor(name).matrixAutoUpdate = false
      game.actor(name).matrix.setPosition(x, 0, 0)
      await game.step()
    }
    expect(new Set(drawn(game.scene).map(xOf))).toEqual(new Set([5, 7]))
  })

  test('a crowd inside a crowd follows their moving parent in the same frame', async () => {
    const crowd = (inner?) => [
      ...Array.from({ length: 40 }, (_, i) => <Actor key={i} static shape="box" />),
      inner && (
        <Actor key="inner" static>
          {inner}
        </Actor>
      ),
    ]
    const game = await play(<group name="deck">{crowd(crowd())}</group>)
    for (const x of [1, 2, 3]) {
      game.actor('deck').position.x = x
      game.engine.advance(1 / 60)
      expect([...new Set(drawn(game.scene).map(xOf))]).toEqual([x])
    }
  })

  test('batches follow a material that turns opaque again, a changed layer and a changed geometry', async () => {
    const [geometry, material] = [
      new BoxGeometry().translate(500, 0, 0),
      new MeshStandardMaterial({ transparent: true }),
    ]
    const game = await play(
      [0, 1, 2].map((i) => <Actor key={i} name={`${i}`} static geometry={geometry} material={material} />),
    )
    const after = async (change) => (
      change(),
      await game.step(),
      [game.engine.stats.drawCalls, game.engine.stats.triangles]
    )
    expect(await after(() => (material.transparent = false))).toEqual([0, 0])
    expect(await after(() => geometry.translate(-500, 0, 0))).toEqual([1, 36])
    expect(await after(() => partOf(game.actor('0')).layers.set(2))).toEqual([1, 24])
  })
})
