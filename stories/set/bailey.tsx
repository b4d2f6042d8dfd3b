import { Actor, Emitter, Light, useTick, type ActorObject, type MaterialDescription } from 'footlight'
import { memo, useRef, type ReactElement } from 'react'
import { ConeGeometry, MathUtils } from 'three'
import { STONE } from './backdrop.js'
import { REPEAT } from './stone.js'
import { crateSide, planks } from './wood.js'

type Span = [from: number, to: number]

const CRATE = crateSide(1)
const PLANKS = planks(1)
const IRON = { color: '#3d3b3c', metalness: 0.5, roughness: 0.5 }
const WATER = { color: '#0f4a63', emissive: '#062c40', roughness: 0.15 }
const YEW = new ConeGeometry(0.5, 1.8, 9).translate(0, 0.9, 0)
const LEAVES = { color: '#3f6b3a', roughness: 1 }
/** In metres, as in bailey.lua. */
const TERRACE = 1.5
const STEPS = 8

function Block({ x, y, z, material }: { x: Span; y: Span; z: Span; material: MaterialDescription }): ReactElement {
  const size = [x[1] - x[0], y[1] - y[0], z[1] - z[0]] as const
  const position = [x[0] + size[0] / 2, y[0] + size[1] / 2, z[0] + size[2] / 2] as const
  return <Actor static shape="box" size={size} position={position} material={material} />
}

/** Masonry under a course of pale stones, or under paving. */
function Wall({ x, z, top, paved }: { x: Span; z: Span; top: number; paved?: boolean }): ReactElement {
  const [width, depth] = [x[1] - x[0], z[1] - z[0]]
  const base = Math.min(top - 1, 0)
  const count = paved ? 1 : Math.ceil(Math.max(width, depth))
  const part = ([from, to]: Span, i: number, cut: boolean): Span =>
    cut ? [from + ((to - from) * i) / count, from + ((to - from) * (i + 1)) / count] : [from - 0.05, to + 0.05]
  const face = { ...STONE.wall, tiling: [Math.max(width, depth) / REPEAT, (top - base) / REPEAT] as const }
  const cap = paved ? { ...STONE.floor, tiling: [width / REPEAT, depth / REPEAT] as const } : STONE.dressed
  return (
    <>
      <Block x={x} y={[base, top - 0.12]} z={z} material={face} />
      {Array.from({ length: count }, (_, i) => (
        <Block
          key={i}
          x={part(x, i, width > depth)}
          y={[top - 0.12, top]}
          z={part(z, i, width <= depth)}
          material={cap}
        />
      ))}
    </>
  )
}

function Cresset({ position }: { position: [number, number, number] }): ReactElement {
  return (
    <Actor static position={position}>
      <Actor static shape="cylinder" size={[0.36, 0.2, 0.36]} position={[0, 0.1, 0]} material={IRON} />
      <Emitter preset="fire" position={[0, 0.2, 0]} scale={0.55} />
      <Light position={[0, 0.9, 0.3]} color="#ff9a48" intensity={11} range={8} flicker />
    </Actor>
  )
}

/** Swings on its north post. */
export function Gate({ closed }: { closed: boolean }): ReactElement {
  const hinge = useRef<ActorObject>(null)
  useTick((step) => {
    const { rotation } = hinge.current!
    rotation.y = MathUtils.damp(rotation.y, closed ? 0 : -Math.PI / 2, 10, step)
  })
  return (
    <Actor ref={hinge} position={[2.5, 0, -2.9]}>
      <Actor shape="box" size={[0.14, 1.4, 1.8]} position={[0, 0.75, 0.9]} material={PLANKS} />
      {[0.4, 1.1].map((y) => (
        <Actor key={y} shape="box" size={[0.18, 0.1, 1.8]} position={[0, y, 0.9]} material={IRON} />
      ))}
    </Actor>
  )
}

/** The court that bailey.lua describes, by moonlight: a terrace, a yard, and a pool behind a gate. */
export const Bailey = memo(function Bailey(): ReactElement {
  return (
    <>
      <Light type="ambient" color="#8fa3d8" intensity={0.8} />
      <Light type="sun" position={[-6, 10, 5]} color="#c4d4ff" intensity={1.7} range={40} shadow />
      <Wall x={[-9.5, 9.5]} z={[-5.5, 5]} top={0} paved />
      <Wall x={[-9, -1]} z={[-5, -1]} top={TERRACE} paved />
      <Wall x={[-6.4, -3.2]} z={[-1.3, -0.9]} top={TERRACE + 0.45} />
      <Wall x={[-9.5, -1]} z={[-5.5, -5]} top={TERRACE + 1} />
      <Wall x={[-1, 9.5]} z={[-5.5, -5]} top={1.6} />
      <Wall x={[-9.5, -9]} z={[-5, -1]} top={TERRACE + 0.6} />
      {Array.from({ length: STEPS }, (_, i) => (
        <Block
          key={i}
          x={[-8.5, -6.5]}
          y={[0, (TERRACE * (STEPS - i)) / STEPS - 0.01]}
          z={[-1 + (i * 3) / STEPS, -1 + ((i + 1) * 3) / STEPS]}
          material={STONE.dressed}
        />
      ))}
      <Wall x={[2.25, 2.75]} z={[-5, -3.5]} top={1.1} />
      <Wall x={[2.25, 2.75]} z={[-1.1, 2.8]} top={0.8} />
      <Wall x={[2.2, 2.8]} z={[-3.5, -2.9]} top={1.5} />
      <Cresset position={[2.5, 1.5, -3.2]} />
      <Actor static shape="cylinder" size={[3.7, 0.2, 3.7]} position={[6, 0.1, 1]} material={STONE.dressed} />
      <Actor static shape="cylinder" size={[3.2, 0.22, 3.2]} position={[6, 0.11, 1]} material={WATER} />
      <Actor static shape="cylinder" size={[1, 0.3, 1]} position={[6, 0.15, 1]} material={STONE.dressed} />
      <Cresset position={[-6.1, TERRACE + 0.45, -1.1]} />
      <Cresset position={[2.5, 0.8, 2.5]} />
      <Cresset position={[8.6, 1.6, -5.25]} />
      <Actor static shape="box" size={0.9} position={[-5.6, 0.45, -0.3]} rotation={[0, 0.1, 0]} material={CRATE} />
      <Actor static shape="box" size={0.7} position={[-4.6, 0.35, -0.2]} rotation={[0, -0.3, 0]} material={CRATE} />
      <Actor static shape="box" size={0.9} position={[0, 0.45, -4.3]} rotation={[0, 0.3, 0]} material={CRATE} />
      {[3.7, 4.8, 7.4, 8.5].map((x, i) => (
        <Actor
          key={x}
          static
          geometry={YEW}
          scale={[1, 1 + (i % 2) * 0.2, 1]}
          position={[x, 0, -4.4]}
          material={LEAVES}
        />
      ))}
    </>
  )
})
