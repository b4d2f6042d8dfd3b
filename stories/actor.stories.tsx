import type { Meta, StoryObj } from '@storybook/react-vite'
import { Actor, Game, Light, useEngine, useTick, type ActorObject } from 'footlight'
import { useRef, useState, type ReactElement } from 'react'
import { Backdrop, CAMERA, Plinth, STONE } from './set/backdrop.js'
import { slider } from './set/controls.js'

const SHAPES = ['box', 'sphere', 'cylinder', 'capsule', 'plane'] as const
const COLORS = ['#d8553c', '#e8b24a', '#4fb58a', '#4a8fe0', '#b07fe0']

const meta = {
  title: 'Components/Actor',
  component: Actor,
  decorators: [
    (Story) => (
      <Game camera={CAMERA}>
        <Backdrop />
        <Story />
      </Game>
    ),
  ],
} satisfies Meta<typeof Actor>

export default meta
type Story = StoryObj<typeof meta>

/** The five built-in shapes. `size` is the full extent, in metres. */
export const Shapes: Story = {
  args: { size: [0.8, 1.2, 0.8], rotation: [0, 0.5, 0], visible: true },
  render: (args) => (
    <>
      {SHAPES.map((shape, i) => (
        <Actor key={shape} position={[(i - 2) * 1.6, 0, 0]}>
          <Plinth />
          <Actor shape={shape} position={[0, 1.1, 0]} material={{ color: COLORS[i], roughness: 0.35 }} {...args} />
        </Actor>
      ))}
    </>
  ),
}

/** The diffuse and normal maps repeat separately. Left: both by `tiling`. Right: the bumps by `normalTiling`. */
export const Materials: StoryObj<{ tiling: number; normalTiling: number; normalScale: number; specular: number }> = {
  args: { tiling: 0.5, normalTiling: 2, normalScale: 1, specular: 2 },
  argTypes: {
    tiling: slider(0.25, 4, 0.25),
    normalTiling: slider(0.25, 4, 0.25),
    normalScale: slider(0, 3, 0.1),
    specular: slider(0, 6, 0.25),
  },
  parameters: { controls: { include: ['tiling', 'normalTiling', 'normalScale', 'specular'] } },
  render: ({ normalTiling, ...shared }) => {
    const { map, normalMap, specularMap } = STONE.wall
    const material = { color: '#ffd2a8', map, normalMap, specularMap, ...shared }
    return (
      <>
        <Actor shape="box" size={2} position={[-1.6, 1, 0.5]} rotation={[0, 0.6, 0]} material={material} />
        <Actor
          shape="box"
          size={2}
          position={[1.6, 1, 0.5]}
          rotation={[0, 0.2, 0]}
          material={{ ...material, normalTiling }}
        />
        <Light position={[1.2, 2.4, 3]} intensity={9} range={6} />
      </>
    )
  },
}

/** A glTF or GLB file is loaded once, however many actors show it. */
export const Model: Story = {
  args: { model: 'lantern.glb', scale: 1.7, rotation: [0, 0.3, 0] },
  argTypes: { scale: slider(0.5, 3, 0.1) },
  render: (args) => (
    <>
      {[-2.4, 0, 2.4].map((x) => (
        <Actor key={x} position={[x, 0, 0.6 - Math.abs(x) / 2]}>
          <Plinth />
          <Actor position={[0, 0.5, 0]} {...args}>
            <Light position={[0, 0.45, 0]} color="#ffa94a" intensity={7} range={5} flicker />
          </Actor>
        </Actor>
      ))}
    </>
  ),
}

function Orb({ x, color, startsLit }: { x: number; color: string; startsLit: boolean }): ReactElement {
  const [lit, setLit] = useState(startsLit)
  const [hovered, setHovered] = useState(false)
  return (
    <Actor
      shape="sphere"
      size={hovered ? 1 : 0.85}
      position={[x, 1, 0]}
      material={{ color, emissive: color, emissiveIntensity: lit ? 1.2 : 0, roughness: 0.3 }}
      onPointerOver={() => setHovered(true)}
      onPointerOut={() => setHovered(false)}
      onClick={() => setLit(!lit)}
    >
      {lit && <Light color={color} intensity={10} range={5} />}
    </Actor>
  )
}

/** An actor takes r3f's pointer events, even when it shares a draw call. */
export const PointerEvents: Story = {
  parameters: { controls: { disable: true }, footlight: { keys: 'Point at an orb · Click to light it' } },
  render: () => (
    <>
      {COLORS.map((color, i) => (
        <Actor key={color}>
          <Plinth x={(i - 2) * 1.6} />
          <Orb x={(i - 2) * 1.6} color={color} startsLit={i % 2 === 1} />
        </Actor>
      ))}
    </>
  ),
}

function Bouncer({ index, speed, height }: { index: number; speed: number; height: number }): ReactElement {
  const engine = useEngine()
  const ball = useRef<ActorObject>(null)
  useTick(() => ball.current?.position.setY(0.25 + height * Math.abs(Math.sin(engine.time * speed + index * 0.3))))
  return (
    <Actor
      ref={ball}
      shape="sphere"
      size={0.5}
      position={[(index - 5.5) * 0.6, 0.25, 0]}
      material={{ color: COLORS[index % COLORS.length], roughness: 0.3 }}
    />
  )
}

/** The `ref` is an Object3D. Set its position in a tick, and it is drawn smoothly at any frame rate. */
export const Moving: StoryObj<{ speed: number; height: number }> = {
  args: { speed: 3, height: 2 },
  argTypes: { speed: slider(0, 8, 0.1), height: slider(0, 3, 0.1) },
  parameters: { controls: { include: ['speed', 'height'] } },
  render: (args) => (
    <>
      {Array.from({ length: 12 }, (_, index) => (
        <Bouncer key={index} index={index} {...args} />
      ))}
    </>
  ),
}
