import { Actor, Light } from 'footlight'
import type { ReactElement } from 'react'
import { dressedStone, flagstones, REPEAT, wallStone } from './stone.js'

const NIGHT = '#0c1220'
/** In metres. */
const FLOOR = 48
const WALL = { width: 32, height: 8, z: -4 }

/** Stone for the stories to share. */
export const STONE = { wall: wallStone(1), floor: flagstones(1), dressed: dressedStone(1) }

/** Frames what stands on the backdrop's floor near the origin. */
export const CAMERA = { position: [0, 2.6, 7], rotation: [-0.2, 0, 0], fov: 40 } as const

/** A paved court at night, with a warm light on the left and a cool one on the right. */
export function Backdrop({ wall = true }: { wall?: boolean }): ReactElement {
  return (
    <>
      <color attach="background" args={[NIGHT]} />
      <fog attach="fog" args={[NIGHT, 9, 24]} />
      <Light type="ambient" color="#8fa3d8" intensity={0.55} />
      <Light position={[-3, 3.6, 3]} color="#ffc48a" intensity={48} range={14} />
      <Light position={[4, 3, -1]} color="#7fb0ff" intensity={26} range={11} />
      <Actor static shape="plane" size={[FLOOR, 1, FLOOR]} material={{ ...STONE.floor, tiling: FLOOR / REPEAT }} />
      {wall && (
        <Actor
          static
          shape="box"
          size={[WALL.width, WALL.height, 0.5]}
          position={[0, WALL.height / 2, WALL.z]}
          material={{ ...STONE.wall, tiling: [WALL.width / REPEAT, WALL.height / REPEAT] }}
        />
      )}
    </>
  )
}

/** Lights the middle of the backdrop from the front, and grounds what is there with a shadow. */
export function KeyLight(): ReactElement {
  return (
    <Light
      type="spot"
      position={[2.5, 6, 6]}
      target={[0, 0.5, -0.5]}
      angle={0.65}
      penumbra={0.7}
      color="#fff1dc"
      intensity={230}
      range={22}
      shadow
    />
  )
}

/** A block to stand something on. Its top is 0.5 m up. */
export function Plinth({ x = 0, z = 0 }: { x?: number; z?: number }): ReactElement {
  return <Actor static shape="box" size={[1.2, 0.5, 1.2]} position={[x, 0.25, z]} material={STONE.dressed} />
}
