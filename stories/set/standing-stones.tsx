import { Actor } from 'footlight'
import type { ReactElement } from 'react'

const STONE = { color: '#9a958c', roughness: 0.9 }
const GATES = [-1.15, -0.55, 0, 0.75]
/** In metres. */
const RING = 15

/** A meadow with an arc of stone gates and a steel ball, to show the light that a sky gives. */
export function StandingStones(): ReactElement {
  return (
    <>
      <Actor static shape="plane" size={[400, 1, 400]} material={{ color: '#5f7a3c', roughness: 1 }} />
      {GATES.map((angle) => (
        <group
          key={angle}
          position={[Math.sin(angle) * RING, 0, 2 - Math.cos(angle) * RING]}
          rotation={[0, 0.3 - angle, 0]}
        >
          <Actor static shape="box" size={[0.9, 3.4, 0.9]} position={[-1.1, 1.7, 0]} material={STONE} />
          <Actor static shape="box" size={[0.9, 3.4, 0.9]} position={[1.1, 1.7, 0]} material={STONE} />
          <Actor static shape="box" size={[3.6, 0.7, 1.1]} position={[0, 3.75, 0]} material={STONE} />
        </group>
      ))}
      <Actor static shape="sphere" size={1.4} position={[-2, 0.7, -3]} material={{ metalness: 1, roughness: 0.1 }} />
    </>
  )
}
