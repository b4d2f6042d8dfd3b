import { useFrame } from '@react-three/fiber'
import { Actor, Actors, useTask, useTick } from 'footlight'
import { useLayoutEffect, useRef, useState } from 'react'
import { Box3, BoxGeometry, DataTexture, MeshStandardMaterial, Raycaster, Vector3 } from 'three'
import { describe, expect, test, vi } from 'vitest'
import { drawn, xOf } from './drawn.js'
import { logged, play, quiet } from './play.js'

const partOf = (actor) => actor.children.find((child) => child.isMesh)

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

test.each([{}, { emissive: undefined }, { color: 'ornage' }])(
  'a description that changes nothing leaves a model its own materials: %o',
  async (material) => {
    const game = quiet(await play(<Actor name="a" model="/guard.glb" />, { assets: 'stories/public' }))
    const look = () => {
      const { name, roughness, vertexColors } = game.actor('a').getObjectByProperty('isMesh', true).material
      return { name, roughness, vertexColors }
    }
    const own = look()
    await game.rerender(<Actor name="a" model="/guard.glb" material={{ roughness: 0 }} />)
    await game.rerender(<Actor name="a" model="/guard.glb" material={material} />)
    expect(look()).toEqual(own)
  },
)

test('a material or a geometry that was a child goes when the child does', async () => {
  const game = await play(
    <Actor>
      <sphereGeometry />
      <meshStandardMaterial color="red" />
    </Actor>,
  )
  const colors = () => drawn(game.scene).map(({ material }) => material.color.getHexString())
  expect(colors()).toEqual(['ff0000'])
  await game.rerender(
    <Actor>
      <sphereGeometry />
      {null}
    </Actor>,
  )
  expect(colors()).toEqual(['ffffff'])
  await game.rerender(<Actor />)
  expect(colors()).toEqual([])
})
