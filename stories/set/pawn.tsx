import { Actor, Light, useThirdPersonControls, type ThirdPersonOptions } from 'footlight'
import type { ReactElement } from 'react'
import { Backdrop, Plinth, STONE } from './backdrop.js'
import { REPEAT } from './stone.js'

const CLOAK = { color: '#b8432f', roughness: 0.8 }
const SKIN = { color: '#e8c9a0' }
const HAT = { color: '#33405e' }
const WALL = { ...STONE.wall, tiling: [5 / REPEAT, 2.6 / REPEAT] as [number, number] }
const CORNERS = [-1, 1].flatMap((x) => [-1, 1].map((z) => [x * 3, z * 3 - 2]))

/** A figure with a lantern, named `hero`, that the player walks. Its front is +Z. */
export function Pawn(options: ThirdPersonOptions): ReactElement {
  useThirdPersonControls('hero', options)
  return (
    <Actor name="hero" rotation={[0, Math.PI, 0]}>
      <Actor shape="capsule" size={[0.6, 1.3, 0.6]} position={[0, 0.65, 0]} material={CLOAK} />
      <Actor shape="sphere" size={0.4} position={[0, 1.45, 0]} material={SKIN} />
      <Actor shape="cylinder" size={[0.62, 0.04, 0.62]} position={[0, 1.58, 0]} material={HAT} />
      <Actor shape="cylinder" size={[0.34, 0.2, 0.34]} position={[0, 1.68, 0]} material={HAT} />
      <Actor model="lantern.glb" position={[-0.46, 0.55, 0.25]} scale={0.5} />
      <Light position={[-0.7, 0.9, 0.4]} color="#ffb866" intensity={2.5} range={4} />
    </Actor>
  )
}

/** Four lanterns, and walls for a camera to keep out of. */
export function Court(): ReactElement {
  return (
    <>
      <Backdrop wall={false} />
      {CORNERS.map(([x, z]) => (
        <Actor key={`${x} ${z}`} static position={[x, 0, z]}>
          <Plinth />
          <Actor static model="lantern.glb" position={[0, 0.5, 0]} scale={1.2} />
          <Light position={[0, 1.1, 0]} color="#ffa94a" intensity={9} range={5} flicker />
        </Actor>
      ))}
      <Actor static shape="box" size={[5, 2.6, 0.6]} position={[0, 1.3, -7.5]} material={WALL} />
      {[-5.5, 5.5].map((x) => (
        <Actor
          key={x}
          static
          shape="box"
          size={[5, 2.6, 0.6]}
          position={[x, 1.3, -2]}
          rotation={[0, Math.PI / 2, 0]}
          material={WALL}
        />
      ))}
    </>
  )
}
