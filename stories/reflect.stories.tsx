import type { Meta, StoryObj } from '@storybook/react-vite'
import { Actor, Game, Light, useTick, type ActorObject, type ReflectOptions } from 'footlight'
import { useRef, type ReactElement } from 'react'
import { TorusKnotGeometry } from 'three'
import { slider } from './set/controls.js'
import { Gallery } from './set/gallery.js'
import { Plinth } from './set/backdrop.js'

const KNOT = new TorusKnotGeometry(0.36, 0.14, 96, 14)
const CAMERA = { position: [0, 1.9, 4.9], rotation: [-0.16, 0, 0], fov: 42 } as const

interface Args extends Required<ReflectOptions> {
  /** How much the gold knot blurs what it reflects, from 0 to 1. */
  roughness: number
}

/** Something that moves, to show when the maps are drawn again. */
function Marble(): ReactElement {
  const marble = useRef<ActorObject>(null)
  const angle = useRef(0)
  useTick((step) => {
    angle.current += 0.7 * step
    marble.current?.position.set(Math.sin(angle.current) * 1.4, 0.9, 1.3)
  })
  return <Actor ref={marble} shape="sphere" size={0.3} material={{ color: '#1f9d8b', roughness: 0.3 }} />
}

function Mirrors({ roughness, ...reflect }: Args): ReactElement {
  return (
    <Game camera={CAMERA}>
      <Gallery />
      <Light position={[0, 3.4, 2.2]} color="#ffdcb0" intensity={50} range={14} />
      {[-1.9, 0, 1.9].map((x) => (
        <Plinth key={x} x={x} />
      ))}
      <Actor shape="box" position={[-1.9, 1.45, 0]} rotation={[0, 0.25, 0]} size={[0.9, 1.9, 0.4]} reflect={reflect} />
      <Actor shape="sphere" size={1.3} position={[0, 1.15, 0]} reflect={reflect} />
      <Actor
        geometry={KNOT}
        position={[1.9, 1.2, 0]}
        material={{ color: '#ffd27a', metalness: 1, roughness }}
        reflect={reflect}
      />
      <Marble />
    </Game>
  )
}

/** `reflect` gives an actor a cube map of its surroundings. With no material of its own it is a mirror. */
const meta = {
  title: 'Components/Actor reflections',
  component: Mirrors,
  argTypes: {
    size: { control: 'inline-radio', options: [32, 64, 128, 256, 512] },
    intensity: slider(0, 2, 0.05),
    update: { control: 'inline-radio', options: ['once', 'moved', 'demand', 'always'] },
    roughness: slider(0, 1, 0.01),
  },
} satisfies Meta<typeof Mirrors>

export default meta

/** A block and a ball with no material, and a knot of rough gold. */
export const Metals: StoryObj<typeof meta> = { args: { size: 256, intensity: 1, update: 'always', roughness: 0.25 } }
