import { Actor, Emitter, Light } from 'footlight'
import type { ReactElement } from 'react'

const WOOD = { color: '#4a2f1c' }
const BRASS = { color: '#c79a4a', metalness: 0.4, roughness: 0.35 }

/** A burning torch, placed to stand upright in the guard's left hand. */
export function Torch({ intensity = 1.5 }: { intensity?: number }): ReactElement {
  return (
    <Actor position={[0, -0.06, 0]} rotation={[0.85, 0, -0.45]}>
      <Actor shape="cylinder" size={[0.04, 0.55, 0.04]} position={[0, 0.15, 0]} material={WOOD} />
      <Actor shape="cylinder" size={[0.08, 0.09, 0.08]} position={[0, 0.42, 0]} material={BRASS} />
      <Light position={[0, 0.55, 0]} color="#ff9a40" intensity={intensity} range={5} flicker>
        <Emitter preset="fire" scale={0.25} />
      </Light>
    </Actor>
  )
}
