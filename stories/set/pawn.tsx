import { Actor, Attach, Light, useThirdPersonControls, useTick, type ThirdPersonOptions } from 'footlight'
import { useState, type ReactElement } from 'react'
import { Backdrop, Plinth, STONE } from './backdrop.js'
import { gaitAt } from './guard-figure.js'
import { REPEAT } from './stone.js'
import { Torch } from './torch.js'

const WALL = { ...STONE.wall, tiling: [5 / REPEAT, 2.6 / REPEAT] as [number, number] }
const CORNERS = [-1, 1].flatMap((x) => [-1, 1].map((z) => [x * 3, z * 3 - 2]))

/** A guard with a torch, named `hero`, that the player walks. His front is +Z. */
export function Pawn(options: ThirdPersonOptions): ReactElement {
  const { velocity } = useThirdPersonControls('hero', options)
  const [speed, setSpeed] = useState(0)
  useTick(() => setSpeed(Math.round(Math.hypot(velocity.x, velocity.z))))
  return (
    <Actor name="hero" model="guard.glb" rotation={[0, Math.PI, 0]} animation={gaitAt(speed)}>
      <Attach bone="LeftHand">
        <Torch intensity={3} />
      </Attach>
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
