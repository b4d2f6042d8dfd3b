import { Actor } from 'footlight'
import type { ReactElement } from 'react'
import { hills, megalith, sarsen, tufts, turf, TURF_REPEAT } from './moor.js'

/** In metres. */
const MOOR = 400
const GROUND = { geometry: hills(MOOR), material: { ...turf(), tiling: MOOR / TURF_REPEAT } }
const GRASS = { geometry: tufts(900, 16), material: { color: '#73853f', roughness: 1 } }
/** The look of one stone, a metre wide. */
export const MEGALITH = { geometry: megalith(), material: { ...sarsen(), tiling: [0.6, 1.5] as const } }
const GATES = [-1.15, -0.55, 0, 0.75]
/** In metres. */
const RING = 15

/** A moor with an arc of stone gates and a steel ball, to show the light that a sky gives. */
export function StandingStones(): ReactElement {
  return (
    <>
      <Actor static {...GROUND} castShadow={false} />
      <Actor static {...GRASS} castShadow={false} />
      {GATES.map((angle) => (
        <group
          key={angle}
          position={[Math.sin(angle) * RING, 0, 2 - Math.cos(angle) * RING]}
          rotation={[0, 0.3 - angle, 0]}
        >
          <Actor static {...MEGALITH} scale={[1.1, 3.4, 0.9]} position={[-1.1, 1.7, 0]} />
          <Actor static {...MEGALITH} scale={[0.9, 3.4, 1.1]} position={[1.1, 1.7, 0]} rotation={[0, 1.6, 0]} />
          <Actor static {...MEGALITH} scale={[0.7, 3.6, 1.1]} position={[0, 3.7, 0]} rotation={[0, 0, Math.PI / 2]} />
        </group>
      ))}
      <Actor static shape="sphere" size={1.4} position={[-2, 0.7, -3]} material={{ metalness: 1, roughness: 0.1 }} />
    </>
  )
}
