import { Actor, useEngine, useTick } from 'footlight'
import { createRandom } from 'footlight/core'
import { Physics } from 'footlight/physics'
import { useRef } from 'react'
import { Euler, Quaternion, Vector3 } from 'three'
import { Player } from './physics-scene.js'

const UP = new Vector3(0, 1, 0)
/** From the middle of a room to its walls, in metres. */
export const HALF = 6

/** A box that may be turned, and may swing to and fro by `swing`. */
export class Slab {
  swing = null
  readonly turn: Quaternion
  readonly centre: Vector3

  constructor(
    readonly kind,
    readonly size,
    centre,
    pitch = 0,
  ) {
    this.centre = new Vector3(...centre)
    this.turn = new Quaternion().setFromEuler(new Euler(pitch, 0, 0))
  }

  centreAt(tick) {
    return this.swing ? this.centre.clone().addScaledVector(this.swing, Math.sin(tick / 60)) : this.centre
  }

  /** Negative inside. */
  distanceTo(point, tick) {
    const local = point.clone().sub(this.centreAt(tick)).applyQuaternion(this.turn.clone().invert())
    const beyond = local.toArray().map((value, i) => Math.abs(value) - this.size[i] / 2)
    return Math.hypot(...beyond.map((value) => Math.max(value, 0))) + Math.min(Math.max(...beyond), 0)
  }
}

/** A slope whose face begins at the origin and rises towards -Z, or towards +Z for a negative angle. */
function slope(kind, degrees, length, width) {
  const slab = new Slab(
    kind,
    [width, 0.4, length],
    [0, -0.2, (-Math.sign(degrees) * length) / 2],
    degrees * (Math.PI / 180),
  )
  slab.centre.applyQuaternion(slab.turn)
  return slab
}

const FEATURES = {
  stairs(between) {
    const [rise, run] = [between(0.1, 0.45), between(0.25, 0.6)]
    return [1, 2, 3, 4, 5].map((i) => new Slab('stairs', [2, rise * i, run], [0, (rise * i) / 2, -run * i]))
  },
  ramp: (between) => [slope('ramp', between(15, 49), between(2, 4), 3)],
  bank: (between) => [slope('bank', between(51, 80), between(2, 4), 3)],
  valley(between) {
    const sides = [slope('valley', between(35, 75), 2.5, 4), slope('valley', -between(35, 75), 2.5, 4)]
    const lift = between(-0.3, 0.5)
    for (const side of sides) side.centre.y += lift
    return sides
  },
  ceiling: (between) => [new Slab('ceiling', [3, 0.1, 3], [0, between(1.2, 2.6), 0], Math.max(between(-0.5, 0.5), 0))],
  wall: (between) => [new Slab('wall', [4, 3, 0.02], [0, 1.5, 0], Math.max(between(-0.4, 0.3), 0))],
  block(between) {
    const height = between(0.2, 1.7)
    return [new Slab('block', [between(0.3, 2), height, between(0.3, 2)], [0, height / 2, 0])]
  },
  platform(between) {
    const swing = between(0, 1) < 0.5 ? new Vector3(between(1, 2), 0, 0) : new Vector3(0, between(0.5, 1.5), 0)
    return [Object.assign(new Slab('platform', [2, 0.2, 2], [0, between(0.1, 0.6), 0]), { swing })]
  },
}

/** A walled room with some features in it. Even seeds make it of triangles, and some put it far from the origin. */
export function roomOf(seed) {
  const kinds = Object.keys(FEATURES)
  const random = createRandom(seed, 'room')
  const between = (least, most) => least + random() * (most - least)
  const origin = seed % 5 === 0 ? new Vector3(1500, 200, -2000) : new Vector3()
  const slabs = [-1, 1].flatMap((side) => [
    new Slab('floor', [HALF * 2, 1, HALF], [0, -0.5, (side * HALF) / 2]),
    new Slab('side', [0.1, 30, HALF * 2], [side * HALF, 14, 0]),
    new Slab('side', [HALF * 2, 30, 0.1], [0, 14, side * HALF]),
  ])
  for (let i = 0; i < 7; i++) {
    const turn = new Quaternion().setFromAxisAngle(UP, random() < 0.4 ? 0 : between(0, 2 * Math.PI))
    const place = new Vector3(between(-4, 4), 0, between(-4, 4))
    for (const slab of FEATURES[kinds[Math.floor(random() * kinds.length)]](between)) {
      slab.centre.applyQuaternion(turn).add(place)
      slab.turn.premultiply(turn)
      slabs.push(slab)
    }
  }
  for (const slab of slabs) slab.centre.add(origin)
  const crates = Array.from({ length: seed % 3 === 0 ? 5 : 0 }, () => ({
    position: new Vector3(between(-5, 5), 5, between(-5, 5)).add(origin).toArray(),
    size: between(0.2, 1),
    body: { mass: between(0, 1) < 0.5 ? 2 : 40 },
  }))
  return { origin, slabs, crates, body: seed % 2 === 0 ? 'world' : 'box' }
}

function Piece({ slab, body }) {
  const ref = useRef(null)
  const engine = useEngine()
  useTick(() => void (slab.swing && ref.current.position.copy(slab.centreAt(engine.tick))))
  return (
    <Actor
      ref={ref}
      shape="box"
      size={slab.size}
      position={slab.centre.toArray()}
      rotation={new Euler().setFromQuaternion(slab.turn).toArray().slice(0, 3)}
      static={!slab.swing}
      body={slab.swing ? { kinematic: true } : body}
    />
  )
}

export const Room = ({ origin, slabs, crates, body }) => (
  <Physics>
    <Player position={[origin.x, origin.y + 7, origin.z]} />
    {slabs.map((slab, i) => (
      <Piece key={i} slab={slab} body={body} />
    ))}
    {crates.map((crate, i) => (
      <Actor key={i} shape="box" {...crate} />
    ))}
  </Physics>
)
