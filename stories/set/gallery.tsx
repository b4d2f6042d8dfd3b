import { Actor, Light } from 'footlight'
import type { ReactElement } from 'react'
import { STONE } from './backdrop.js'
import { REPEAT } from './stone.js'

/** From the middle to a wall, and from the floor to the ceiling, in metres. */
export const GALLERY = { half: 6, height: 4.6 }

const WIDTH = GALLERY.half * 2
const BANNERS = ['#9c1f24', '#1f4f9c', '#c9922a', '#1f7a4c']
const WALL = { ...STONE.wall, tiling: [WIDTH / REPEAT, GALLERY.height / REPEAT] as const }
const COLUMN = { ...STONE.dressed, tiling: [2, 4] as const }
const TRIM = { color: '#d9b25c', roughness: 0.45 }
const TIMBER = { color: '#4a3322' }
const MOON = { color: 'black', emissive: '#8fb4ff', emissiveIntensity: 1.3 }

/** A wall with a banner between two windows, and the column and beam that go with it. */
function Side({ turn }: { turn: number }): ReactElement {
  const { half, height } = GALLERY
  return (
    <group rotation={[0, (turn * Math.PI) / 2, 0]}>
      <Actor static shape="box" size={[WIDTH, height, 0.4]} position={[0, height / 2, -half - 0.2]} material={WALL} />
      <Actor static shape="box" size={[WIDTH, 0.35, 0.2]} position={[0, 0.175, -half]} material={STONE.dressed} />
      <Actor
        static
        shape="box"
        size={[1.5, 2.6, 0.04]}
        position={[0, 2.4, 0.1 - half]}
        material={{ color: BANNERS[turn] }}
      />
      <Actor static shape="box" size={[1.8, 0.08, 0.1]} position={[0, 3.72, 0.1 - half]} material={TRIM} />
      <Actor
        static
        shape="box"
        size={[0.6, 0.6, 0.06]}
        position={[0, 2.5, 0.11 - half]}
        rotation={[0, 0, Math.PI / 4]}
        material={TRIM}
      />
      {[-2.4, 2.4].map((x) => (
        <group key={x} position={[x, 2.6, -half]}>
          <Actor static shape="box" size={[0.95, 1.9, 0.1]} material={STONE.dressed} />
          {[-0.17, 0.17].flatMap((across) =>
            [-0.54, 0, 0.54].map((up) => (
              <Actor
                key={`${across} ${up}`}
                static
                shape="box"
                size={[0.29, 0.49, 0.12]}
                position={[across, up, 0]}
                material={MOON}
              />
            )),
          )}
        </group>
      ))}
      <Actor static shape="box" size={[WIDTH, 0.35, 0.4]} position={[0, height - 0.175, -3.6]} material={TIMBER} />
      <Actor static shape="cylinder" size={[0.6, height, 0.6]} position={[3.6, height / 2, -3.6]} material={COLUMN} />
      {[0.15, height - 0.5].map((y) => (
        <Actor key={y} static shape="box" size={[0.85, 0.3, 0.85]} position={[3.6, y, -3.6]} material={STONE.dressed} />
      ))}
    </group>
  )
}

/** A square stone room by moonlight. Each wall has a banner of another colour, which tells them apart in a mirror. */
export function Gallery(): ReactElement {
  return (
    <>
      <Light type="ambient" color="#8fa3d8" intensity={0.6} />
      <Actor static shape="plane" size={[WIDTH, 1, WIDTH]} material={{ ...STONE.floor, tiling: WIDTH / REPEAT }} />
      <Actor
        static
        shape="box"
        size={[WIDTH, 0.2, WIDTH]}
        position={[0, GALLERY.height + 0.1, 0]}
        material={{ color: '#8a7d6b' }}
      />
      {BANNERS.map((color, turn) => (
        <Side key={color} turn={turn} />
      ))}
    </>
  )
}
