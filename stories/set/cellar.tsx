import { Actor, Light, type Point } from 'footlight'
import type { ReactElement } from 'react'
import { STONE } from './backdrop.js'
import { REPEAT } from './stone.js'
import { barrelSide, planks } from './wood.js'

/** The inside of the room, in metres. */
const [WIDTH, HEIGHT] = [8, 3.8]
const HALF = WIDTH / 2
const TURNS = [0, 1, 2, 3].map((quarter) => (quarter * Math.PI) / 2)

const WALL = { ...STONE.wall, tiling: [WIDTH / REPEAT, HEIGHT / REPEAT] } as const
const FLOOR = { ...STONE.floor, tiling: WIDTH / REPEAT }
const BOARDS = planks(1)
const CEILING = { ...BOARDS, tiling: 6 }
const TIMBER = { ...BOARDS, color: '#a88a70' }
const PIER = { ...STONE.dressed, tiling: [1, 6] } as const
const BARREL = barrelSide(1)
const IRON = { color: '#2c2d31', metalness: 0.5, roughness: 0.5 }

interface LampProps {
  position: Point
  color: string
  intensity: number
  /** The length of its chain, in metres. */
  drop: number
  shadow?: boolean | 'stencil'
}

function Lamp({ position, color, drop, ...light }: LampProps): ReactElement {
  const part = { static: true, castShadow: false, material: IRON }
  const glass = { color: 'black', emissive: color, emissiveIntensity: 1.4 }
  return (
    <group position={position as [number, number, number]}>
      <Light color={color} range={13} {...light} />
      <Actor {...part} shape="box" size={[0.16, 0.22, 0.16]} material={glass} />
      <Actor {...part} shape="box" size={[0.24, 0.04, 0.24]} position={[0, 0.13, 0]} />
      <Actor {...part} shape="box" size={[0.2, 0.03, 0.2]} position={[0, -0.125, 0]} />
      <Actor {...part} shape="box" size={[0.02, drop, 0.02]} position={[0, 0.15 + drop / 2, 0]} />
    </group>
  )
}

/** A square stone room under timbers, with solid walls and two hanging lamps. */
export function Cellar({ shadow }: Pick<LampProps, 'shadow'>): ReactElement {
  const solid = { static: true, body: 'box' } as const
  return (
    <>
      <Actor {...solid} shape="plane" size={[WIDTH, 1, WIDTH]} material={FLOOR} castShadow={false} />
      <Actor
        {...solid}
        shape="plane"
        size={[WIDTH, 1, WIDTH]}
        position={[0, HEIGHT, 0]}
        rotation={[Math.PI, 0, 0]}
        material={CEILING}
        castShadow={false}
      />
      {TURNS.map((turn) => (
        <group key={turn} rotation={[0, turn, 0]}>
          <Actor
            {...solid}
            shape="plane"
            size={[WIDTH, 1, HEIGHT]}
            position={[0, HEIGHT / 2, -HALF]}
            rotation={[Math.PI / 2, 0, 0]}
            material={WALL}
            castShadow={false}
          />
          {[-1.5, 1.5].map((x) => (
            <group key={x} position={[x, 0, 0.15 - HALF]}>
              <Actor {...solid} shape="box" size={[0.5, 3.3, 0.3]} position={[0, 1.65, 0]} material={PIER} />
              <Actor static shape="box" size={[0.66, 0.2, 0.5]} position={[0, 3.4, 0.1]} material={STONE.dressed} />
            </group>
          ))}
        </group>
      ))}
      {[-1.5, 1.5].map((x) => (
        <Actor key={x} static shape="box" size={[0.3, 0.3, WIDTH]} position={[x, HEIGHT - 0.15, 0]} material={TIMBER} />
      ))}
      <Actor {...solid} shape="box" size={[2.5, 0.4, 0.9]} position={[0, 0.2, 0.45 - HALF]} material={STONE.dressed} />
      {[
        [3.4, -3.3],
        [3.45, -2.45],
      ].map(([x, z]) => (
        <Actor
          key={z}
          static
          shape="cylinder"
          size={[0.75, 1.05, 0.75]}
          position={[x, 0.525, z]}
          material={BARREL}
          body="cylinder"
        />
      ))}
      <Lamp position={[-1.5, 2.5, 0.25]} drop={0.85} color="#ffc58c" intensity={30} shadow={shadow} />
      <Lamp position={[2.7, 2.6, -2.5]} drop={1.05} color="#8fb8ff" intensity={7} />
      <Light type="ambient" color="#9fb0dc" intensity={0.75} />
    </>
  )
}
