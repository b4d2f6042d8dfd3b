import { Actor, Actors, Picker, useCrosshair, useFpsControls, useAction, useTask, useTick } from 'footlight'
import { createRandom } from 'footlight/core'
import { createRef } from 'react'
import * as THREE from 'three'
import { expect, test } from 'vitest'
import { play } from './play.js'

const { Vector3, Mesh, Raycaster } = THREE
const AHEAD = [0, 0, -1]
const picker = (game) => game.engine.system(Picker)
const trees = (game) => game.engine.heaps.dump().filter(({ kind }) => kind === 'bvh')
const Player = (options) => void useFpsControls(options)

function bentColumn() {
  const geometry = new THREE.CylinderGeometry(0.6, 0.6, 4, 8, 8)
  const { position } = geometry.attributes
  const share = Array.from({ length: position.count }, (_, i) => position.getY(i) / 4 + 0.5)
  geometry.setAttribute(
    'skinIndex',
    new THREE.Uint16BufferAttribute(
      share.flatMap(() => [0, 1, 0, 0]),
      4,
    ),
  )
  geometry.setAttribute(
    'skinWeight',
    new THREE.Float32BufferAttribute(
      share.flatMap((s) => [1 - s, s, 0, 0]),
      4,
    ),
  )
  const bones = [new THREE.Bone(), new THREE.Bone()]
  const mesh = new THREE.SkinnedMesh(geometry, new THREE.MeshBasicMaterial()).add(bones[0].add(bones[1]))
  mesh.updateMatrixWorld(true)
  mesh.bind(new THREE.Skeleton(bones))
  mesh.name = 'column'
  return mesh
}

/** three's own test of every triangle of every visible mesh, with each copy in `<Actors>` as a mesh of its own. */
function bruteForce(game, copies) {
  const meshes = []
  game.scene.traverseVisible((object) => {
    if (!object.isMesh || object.isInstancedMesh) return
    if (object.isSkinnedMesh) object.computeBoundingSphere()
    meshes.push(object)
  })
  const field = game.actor('field')
  for (let i = 0; i < field.count; i++) {
    const mesh = Object.assign(new Mesh(copies), { instanceId: i })
    field.getMatrixAt(i, mesh.matrixWorld).premultiply(field.matrixWorld)
    meshes.push(mesh)
  }
  // three's early test by bounding sphere wrongly rejects rays when a mesh is sheared.
  for (const { geometry } of meshes) geometry.boundingSphere = new THREE.Sphere(new Vector3(), 1e3)
  return (origin, direction) => new Raycaster(origin, direction).intersectObjects(meshes, false)[0]
}

test('random rays agree with brute force, on every kind of mesh, while things move', async () => {
  const random = createRandom(7)
  const between = (low, high) => low + random() * (high - low)
  const triple = (low, high) => [between(low, high), between(low, high), between(low, high)]
  const pose = (i) => ({
    position: triple(-9, 9),
    rotation: triple(-3, 3),
    scale: triple(0.4, 2).map((n, axis) => (i % 5 === 0 && axis === 0 ? -n : n)),
  })
  const knot = new THREE.TorusKnotGeometry(0.6, 0.2, 32, 6)
  const loose = new THREE.IcosahedronGeometry(0.7, 1)
  const index = Array.from(knot.index.array)
  const column = bentColumn()
  const looks = [
    { shape: 'box', size: [1, 2, 0.5] },
    { geometry: knot },
    { shape: 'sphere' },
    { model: '/lantern.glb' },
    { shape: 'plane', material: { doubleSided: true, opacity: 0.5 } },
  ]
  const Mover = () =>
    void useTick(() => {
      for (const actor of game.engine.tagged('moving')) actor.position.x += 0.1
      game.actor('field').set(3, pose(1))
      column.skeleton.bones[1].rotation.z += 0.2
    })
  const game = await play(
    <>
      {Array.from({ length: 90 }, (_, i) => (
        <Actor
          key={i}
          {...looks[(i % 7) % 5]}
          {...pose(i)}
          static={i % 2 === 0}
          tags={i % 2 ? ['moving'] : []}
          visible={i % 11 !== 0}
        />
      ))}
      <group rotation={[0.3, 0.2, 0]} scale={[1, 1.4, 0.8]}>
        <Actor geometry={knot} {...pose(1)} />
        <Actors name="field" geometry={loose} transforms={Array.from({ length: 80 }, (_, i) => pose(i))} />
        <mesh geometry={knot} {...pose(0)} />
      </group>
      <primitive object={column} position={[1, 0, 2]} scale={2} />
      <Mover />
    </>,
    { assets: 'stories/public', frameRate: 144 },
  )
  const met = { hits: 0, copies: 0, skinned: 0 }
  for (let round = 0; round < 4; round++) {
    await game.step(3)
    const expected = bruteForce(game, loose)
    for (let i = 0; i < 250; i++) {
      const origin = new Vector3(...triple(-12, 12))
      const direction = new Vector3(...triple(-6, 6)).sub(origin).normalize()
      const [hit, truth] = [picker(game).cast(origin, direction), expected(origin, direction)]
      expect(!!hit).toBe(!!truth)
      if (!hit) continue
      expect([hit.triangle.index, hit.instanceId]).toEqual([truth.faceIndex, truth.object.instanceId])
      if (hit.instanceId === undefined) expect(hit.mesh === truth.object).toBe(true)
      else expect(hit.actor.name).toBe('field')
      expect(hit.distance).toBeCloseTo(truth.distance, 3)
      expect(hit.point.distanceTo(truth.point)).toBeLessThan(1e-3)
      const corners = ['a', 'b', 'c'].map((key) => {
        const corner = truth.object
          .getVertexPosition(truth.face[key], new Vector3())
          .applyMatrix4(truth.object.matrixWorld)
        expect(hit.triangle[key].distanceTo(corner)).toBeLessThan(1e-4)
        return corner
      })
      expect(Math.abs(hit.normal.dot(new THREE.Triangle(...corners).getNormal(new Vector3())))).toBeCloseTo(1, 4)
      expect(hit.normal.dot(direction)).toBeLessThan(0)
      met.hits++
      if (hit.instanceId !== undefined) met.copies++
      if (hit.mesh === column) met.skinned++
    }
  }
  expect(met.hits).toBeGreaterThan(400)
  expect(Math.min(met.copies, met.skinned)).toBeGreaterThan(20)
  expect(Array.from(knot.index.array)).toEqual(index)
  expect([loose.index, Mesh.prototype.raycast.name, knot.boundsTree]).toEqual([null, 'raycast', undefined])
})

test('range, exclusion, a filter and invisibility each let a ray through', async () => {
  const first = createRef()
  const game = await play(
    <>
      <mesh position={[0, 0, -1]} raycast={() => null}>
        <boxGeometry args={[0.1, 0.1, 0.1]} />
      </mesh>
      <group ref={first}>
        <Actor name="near" shape="box" position={[0, 0, -2]} />
      </group>
      <Actor name="far" static shape="box" position={[0, 0, -5]} />
    </>,
  )
  const name = (options) => picker(game).cast([0, 0, 0], AHEAD, options)?.actor.name
  expect([name(), name({ range: 1.4 }), name({ range: 1.5 })]).toEqual(['near', undefined, 'near'])
  expect([name({ exclude: first }), name({ exclude: [null, first.current, game.actor('far')] })]).toEqual([
    'far',
    undefined,
  ])
  expect(name({ filter: (actor) => actor.name !== 'near' })).toBe('far')
  first.current.visible = false
  expect(name()).toBe('far')
  expect(() => picker(game).cast([0, 0, 0], [0, 0, 0])).toThrow(/direction.*not all 0/)
  expect(() => picker(game).cast([0, NaN, 0], AHEAD)).toThrow(/origin/)
  expect(() => name({ range: -1 })).toThrow(/range/)
})

test('a BVH is built by the first ray that needs it, follows its positions, and goes with its geometry', async () => {
  const geometry = new THREE.PlaneGeometry(2, 2, 8, 8)
  const game = await play([
    <Actor key={1} static geometry={geometry} position={[0, 0, -3]} />,
    <Actor key={2} shape="sphere" position={[0, 9, -3]} />,
  ])
  expect(picker(game).cast([5, 0, 0], AHEAD)).toBeNull()
  expect(trees(game)).toEqual([])
  expect(picker(game).cast([0, 0, 0], AHEAD).distance).toBe(3)
  expect(trees(game)).toHaveLength(1)
  const { position } = geometry.attributes
  for (let i = 0; i < position.count; i++) position.setXYZ(i, position.getX(i) + 5, position.getY(i), 1)
  position.needsUpdate = true
  expect([picker(game).cast([0, 0, 0], AHEAD), picker(game).cast([5, 0, 0], AHEAD).distance]).toEqual([null, 2])
  picker(game).cast([0, 9, 0], AHEAD)
  expect(trees(game)).toHaveLength(2)
  await game.rerender(null)
  expect(trees(game)).toEqual([])
})

test('a ray in a tick sees a move made in that tick, and the same hits at any frame rate', async () => {
  const run = async (frameRate) => {
    const seen = []
    const Gun = () =>
      void useTick(() => {
        const { tick } = game.engine
        game.actor('box').position.z = -3 - tick / 7
        game.actor('field').set(0, [4, 0, -3 - tick / 8])
        seen.push([0, 4].map((x) => picker(game).cast([x, 0.1, 0], AHEAD).distance))
      })
    const game = await play(
      [
        <Actor key={1} name="box" shape="box" />,
        <Actors key={2} name="field" shape="box" transforms={[[4, 0, 0]]} />,
        <Gun key={3} />,
      ],
      { frameRate },
    )
    await game.step(20)
    return seen
  }
  const seen = await run(60)
  seen.forEach(([box, copy], tick) => expect([box, copy]).toEqual([expect.closeTo(2.5 + tick / 7, 9), 2.5 + tick / 8]))
  expect([await run(30), await run(144)]).toEqual([seen, seen])
})

test('among 2,500 actors a ray looks at only a few', async () => {
  const game = await play(
    Array.from({ length: 2500 }, (_, i) => (
      <Actor key={i} name={`${i}`} static shape="box" position={[(i % 50) * 3, 0, Math.floor(i / 50) * 3]} />
    )),
  )
  await game.step(2)
  let looks = 0
  for (let i = 0; i < 2500; i++) {
    const actor = game.actor(`${i}`)
    const { matrixWorld, children } = actor
    Object.defineProperty(actor, 'children', { get: () => (looks++, children) })
    Object.defineProperty(actor, 'matrixWorld', { get: () => (looks++, matrixWorld) })
  }
  expect(picker(game).cast([30, 5, 30], [0, -1, 0]).actor.name).toBe('510')
  expect(looks).toBeLessThan(10)
})

test.each([
  ['triangle', 4],
  ['actor', 3],
  ['never', 0],
])('useCrosshair with rerender "%s" renders %i more times, and is always current in ticks', async (rerender, times) => {
  let renders = 0
  let latest
  function Watcher() {
    const aim = useCrosshair({ rerender })
    renders++
    useTask({ postRender: () => (latest = aim.hit?.clone()) })
    return null
  }
  const game = await play([
    <Player key={1} />,
    <Watcher key={2} />,
    <Actor key={3} name="wall" shape="box" size={4} position={[0, 2, -9]} />,
    <Actor key={4} name="post" shape="box" position={[5, 1.7, 0]} />,
  ])
  const before = renders
  game.aimAt([1.5, 3, -7])
  await game.step(5)
  game.aimAt([1.6, 3, -7])
  await game.step(5)
  expect(latest.point.x).toBeCloseTo(1.6)
  for (const target of [[-1.5, 1, -7], 'post', [0, 9, 9]]) {
    game.aimAt(target)
    await game.step(5)
  }
  expect([renders - before, latest]).toEqual([times, undefined])
})

test('an action handler sees what the view turned to just before the click', async () => {
  const shot = []
  function Gun() {
    const aim = useCrosshair()
    useAction('primary', () => shot.push(aim.hit?.actor.name))
    return null
  }
  const game = await play([
    <Player key={1} />,
    <Gun key={2} />,
    <Actor key={3} name="post" shape="box" position={[5, 1, 0]} />,
  ])
  await game.step(2)
  game.aimAt('post')
  await game.press('primary')
  expect(shot).toEqual(['post'])
})
