import { Actor, Light, useTick, type ActorObject } from 'footlight'
import { useRef, type ReactElement } from 'react'
import { Plinth } from './backdrop.js'

const BRASS = { color: '#d9a850', metalness: 0.6, roughness: 0.35 }
const PLANETS = ['#d8704a', '#4aa8d8', '#7fc88a', '#c9a0e8']

function Planet({ order, color }: { order: number; color: string }): ReactElement {
  const arm = useRef<ActorObject>(null)
  const radius = 0.9 + order * 0.55
  const height = 1.05 - order * 0.12
  useTick((step) => arm.current?.rotateY((step * 1.2) / radius ** 1.5))
  return (
    <Actor ref={arm} position={[0, height, 0]} rotation={[0, order * 2.5 - 1.9, 0]}>
      <Actor shape="box" size={[radius, 0.04, 0.04]} position={[radius / 2, 0, 0]} material={BRASS} />
      <Actor
        shape="box"
        size={[0.04, 1.7 - height, 0.04]}
        position={[radius, (1.7 - height) / 2, 0]}
        material={BRASS}
      />
      <Actor
        shape="sphere"
        size={0.3 + order * 0.07}
        position={[radius, 1.7 - height, 0]}
        material={{ color, roughness: 0.4 }}
      />
    </Actor>
  )
}

/** Clockwork that turns in ticks, and so shows what the game's clock is doing. */
export function Orrery(): ReactElement {
  return (
    <>
      <Plinth />
      <Actor static shape="cylinder" size={[0.14, 1, 0.14]} position={[0, 1, 0]} material={BRASS} />
      <Actor
        static
        shape="sphere"
        size={0.7}
        position={[0, 1.7, 0]}
        material={{ color: '#ffb347', emissive: '#ff9a2a' }}
      >
        <Light color="#ffd9a0" intensity={6} range={5} />
      </Actor>
      {PLANETS.map((color, order) => (
        <Planet key={color} order={order} color={color} />
      ))}
    </>
  )
}
