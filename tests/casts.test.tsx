import { createRandom } from 'footlight/core'
import { Quaternion, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { Casts } from '../src/physics/casts.js'
import { PhysicsWorlds } from '../src/physics/worlds.js'
import { Block, Crate, onFloor } from './physics-scene.js'

const UPRIGHT = new Quaternion()
const numbers = ({ x, y, z }) => [x, y, z]

test("casts that keep their wrappers give what Rapier's own give, bit for bit, through what is sieved out", async () => {
  const random = createRandom(3)
  const somewhere = () => new Vector3(random() * 8 - 4, random() * 4, random() * 8 - 4)
  const blocks = Array.from({ length: 40 }, (_, i) => (
    <Block key={i} name={i % 2 ? 'ghost' : 'wall'} position={somewhere()} rotation={numbers(somewhere())} />
  ))
  const game = await onFloor([...blocks, <Crate key="self" size={3} position={[0, 1.5, 0]} />])
  await game.step(1)
  const [{ space }] = game.engine.system(PhysicsWorlds).items
  const { world, rapier } = space
  const self = game.actor('crate').body.raw
  const groups = space.groups.encodeQuery({})
  const flags = rapier.QueryFilterFlags.EXCLUDE_SENSORS
  let sieved = 0
  const isSolid = (collider) => space.ownerOf(collider).actor.name !== 'ghost'
  const casts = new Casts(space, { groups, self, meets: (collider) => isSolid(collider) || sieved++ < 0 })
  const shapes = [new rapier.Ball(1), new rapier.Capsule(1, 1)]
  const rest = [flags, groups, undefined, self, isSolid] as const
  let hits = 0

  for (let i = 0; i < 400; i++) {
    const shape = shapes[i % 2]
    if (i % 3 === 0) shape[i % 2 && random() < 0.5 ? 'halfHeight' : 'radius'] = 0.1 + random() * 0.4
    const [from, way] = [somewhere(), somewhere().sub(somewhere()).normalize()]
    const [range, gap] = [random() * 5, random() * 0.05]
    const ray = new rapier.Ray(from, way)
    Object.assign(casts, { range, gap })

    const swept = world.castShape(from, UPRIGHT, way, shape, gap, range, false, ...rest)
    let touch = casts.sweep(shape, from, way)
    expect(touch && [touch.collider.handle, touch.distance, numbers(touch.point), numbers(touch.normal)]).toEqual(
      swept && [swept.collider.handle, swept.time_of_impact, numbers(swept.witness1), numbers(swept.normal1)],
    )
    const full = world.castRayAndGetNormal(ray, range, true, ...rest)
    touch = casts.ray(from, way, true)
    expect(touch && [touch.collider.handle, touch.distance, numbers(touch.normal)]).toEqual(
      full && [full.collider.handle, full.timeOfImpact, numbers(full.normal)],
    )
    const bare = world.castRay(ray, range, true, ...rest)
    touch = casts.ray(from, way, false)
    expect(touch && [touch.collider.handle, touch.distance]).toEqual(bare && [bare.collider.handle, bare.timeOfImpact])

    const inside = []
    world.intersectionsWithShape(
      from,
      UPRIGHT,
      shape,
      (each) => inside.push(each.handle) > 0,
      flags,
      groups,
      undefined,
      self,
    )
    const found = casts.overlaps(shape, from, 0).splice(0)
    expect(found.map(({ handle }) => handle)).toEqual(inside)
    if (swept && full) hits++
  }
  expect(Math.min(hits, sieved)).toBeGreaterThan(50)
})
