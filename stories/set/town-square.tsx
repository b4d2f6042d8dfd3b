import { Actor, Actors } from 'footlight'
import type { ReactElement } from 'react'
import { ConeGeometry, CylinderGeometry, IcosahedronGeometry } from 'three'
import { flagstones } from './stone.js'

/** From the fountain to the houses, in metres. */
export const HALF = 18
/** A terrace along the far side, whose top is reached by steps in the middle. */
export const TERRACE = { z: -13, height: 1.2 }

const PAVING = { normalMap: flagstones(1, 256).normalMap, color: '#b9a98f', roughness: 0.9, tiling: 9 }
const MARBLE = { color: '#e4dccb', roughness: 0.7 }
const SANDSTONE = { color: '#c9ae86', roughness: 0.9 }
const WATER = { color: '#2b8fb5', roughness: 0.12 }
const SPRAY = { color: '#cfeeff', roughness: 0.3, opacity: 0.55 }
const PLAIN = { color: '#ffffff', roughness: 0.9 }
const PLASTERS = ['#e9c58a', '#d98a6a', '#efe2c6', '#9fb8b0', '#e3a857', '#c9d3df', '#cf7466']
const ROOF = new ConeGeometry(Math.SQRT1_2, 1, 4).rotateY(Math.PI / 4).toNonIndexed()
ROOF.computeVertexNormals()
const CROWN = new IcosahedronGeometry(1.5, 1)
const TRUNK = new CylinderGeometry(0.16, 0.22, 3, 6)

type Triple = [number, number, number]

/** A place on one of the three built sides: along it, up, and out from the middle. */
const onSide = (side: number, along: number, y: number, out: number): Triple =>
  side === 0 ? [along, y, -out] : [side * out, y, along]

const HOUSES = [-1, 0, 1].flatMap((side) =>
  [-15, -9, -3, 3, 9, 15].map((along, i) => ({
    side,
    along,
    floors: 2 + ((i * 2 + side + 4) % 3 ? 0 : 1),
    tint: PLASTERS[(i + side * 3 + 3) % 7],
  })),
)
const WALLS = HOUSES.map(({ side, along, floors, tint }) => ({
  position: onSide(side, along, floors * 1.5 + 0.6, HALF + 3),
  scale: [6, floors * 3 + 1.2, 6] as Triple,
  color: tint,
}))
const ROOFS = HOUSES.map(({ side, along, floors }, i) => ({
  position: onSide(side, along, floors * 3 + 2.3, HALF + 3),
  scale: [6.6, 2.2, 6.6] as Triple,
  color: i % 2 ? '#a9492f' : '#8f3f2c',
}))
const OPENINGS = HOUSES.flatMap(({ side, along, floors }) =>
  Array.from({ length: floors * 3 }, (_, i) => {
    const isDoor = i === 1
    const y = Math.floor(i / 3) * 2.7 + (side ? 0 : TERRACE.height) + (isDoor ? 1.1 : 1.7)
    const position = onSide(side, along + ((i % 3) - 1) * 1.8, y, HALF)
    const size = (width: number, height: number, depth: number): Triple =>
      side ? [depth, height, width] : [width, height, depth]
    return [
      { position, scale: size(1.15, isDoor ? 2.4 : 1.55, 0.1), color: '#f6f0e2' },
      { position, scale: size(0.9, isDoor ? 2.2 : 1.3, 0.14), color: isDoor ? '#5b3a24' : '#2d4058' },
    ]
  }).flat(),
)
const TREES = [-1, 1].flatMap((side) => [
  [side * 13, 0, -8],
  [side * 14, 0, 7],
])
const STEPS = [1, 2, 3].map((i) => ({
  position: [0, i * 0.15, TERRACE.z + 2.1 - i * 0.6] as Triple,
  scale: [12, i * 0.3, 0.6] as Triple,
}))
const TRUNKS = TREES.map(([x, , z]): Triple => [x, 1.5, z])
const CROWNS = TREES.flatMap(([x, , z]) => [
  { position: [x, 4.2, z] as Triple, color: '#5c8a3a' },
  { position: [x + 0.9, 3.6, z + 0.5] as Triple, scale: 0.7, color: '#729c42' },
  { position: [x - 0.9, 3.7, z + 0.2] as Triple, scale: 0.65, color: '#4d7a36' },
])

/** What can be walked on, or into. */
export function Paving(): ReactElement {
  const depth = HALF + TERRACE.z
  return (
    <>
      <Actor static shape="plane" size={[HALF * 2, HALF * 2]} material={PAVING} castShadow={false} />
      <Actor
        static
        shape="box"
        size={[HALF * 2, TERRACE.height, depth]}
        position={[0, TERRACE.height / 2, TERRACE.z - depth / 2]}
        material={SANDSTONE}
      />
      <Actors static shape="box" transforms={STEPS} material={MARBLE} />
      <Actor static shape="cylinder" size={[8, 0.2, 8]} position={[0, 0.1, 0]} material={SANDSTONE} />
      <Actor static shape="cylinder" size={[6, 0.9, 6]} position={[0, 0.45, 0]} material={MARBLE} />
      <Actors static geometry={TRUNK} transforms={TRUNKS} material={{ color: '#5b4330' }} />
    </>
  )
}

/** What is only looked at. */
export function Scenery(): ReactElement {
  return (
    <>
      <Actors static shape="box" transforms={WALLS} material={PLAIN} />
      <Actors static geometry={ROOF} transforms={ROOFS} material={PLAIN} />
      <Actors static shape="box" transforms={OPENINGS} material={PLAIN} castShadow={false} />
      <Actors static geometry={CROWN} transforms={CROWNS} material={PLAIN} />
      <Actor
        static
        shape="plane"
        size={[120, 120]}
        position={[0, -0.05, 0]}
        material={{ color: '#8d8270' }}
        castShadow={false}
      />
      <Actor static shape="cylinder" size={[5.3, 0.04, 5.3]} position={[0, 0.9, 0]} material={WATER} />
      <Actor static shape="cylinder" size={[0.7, 2.6, 0.7]} position={[0, 2, 0]} material={MARBLE} />
      {[
        [2.8, 2.1],
        [1.5, 3.3],
      ].map(([width, y]) => (
        <group key={y} position={[0, y, 0]}>
          <Actor static shape="cylinder" size={[width, 0.22, width]} material={MARBLE} />
          <Actor
            static
            shape="cylinder"
            size={[width - 0.3, 0.04, width - 0.3]}
            position={[0, 0.11, 0]}
            material={WATER}
          />
          <Actor
            static
            shape="cylinder"
            size={[width - 0.1, 1.1, width - 0.1]}
            position={[0, -0.62, 0]}
            material={SPRAY}
            castShadow={false}
          />
        </group>
      ))}
      <Actor static shape="sphere" size={0.6} position={[0, 3.7, 0]} material={{ color: '#e0b040', roughness: 0.3 }} />
    </>
  )
}
