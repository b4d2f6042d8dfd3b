import { CuboidCollider, RigidBody } from '@react-three/rapier'
import type { Meta, StoryObj } from '@storybook/react-vite'
import { Actor, Actors, Game, Light, useFpsControls, useTick, type ActorObject, type Point } from 'footlight'
import { createRandom } from 'footlight/core'
import { Joint, Physics, Trigger, useGrab, type PhysicsProps } from 'footlight/physics'
import { useRef, useState, type ReactElement } from 'react'
import { Backdrop, CAMERA, STONE } from './set/backdrop.js'
import { PLAY_KEYS, slider } from './set/controls.js'
import { crateSide } from './set/wood.js'

const WOOD = crateSide(1)
const PAINTS = ['#d9603b', '#e8c15a', '#4f9d8f', '#5a78c8'].map((color) => ({ color, roughness: 0.35 }))
const IRON = { color: '#8a8f99', metalness: 0.6, roughness: 0.35 }

function Court({ children, ...props }: PhysicsProps): ReactElement {
  return (
    <Game camera={CAMERA}>
      <Backdrop />
      <Physics {...props}>
        <Actor static visible={false} shape="box" size={[48, 1, 48]} position={[0, -0.5, 0]} body="box" />
        <Actor static visible={false} shape="box" size={[32, 8, 0.5]} position={[0, 4, -4]} body="box" />
        {children}
      </Physics>
    </Game>
  )
}

/** One world for actors with a `body`, the player, triggers, joints and r3f-rapier's own elements. */
const meta = {
  title: 'Components/Physics',
  component: Physics,
  args: { gravity: [0, -9.81, 0], substeps: 1, debug: false },
  argTypes: { substeps: slider(1, 8, 1) },
} satisfies Meta<typeof Physics>

export default meta
type Story = StoryObj<typeof meta>

const SHAPES = ['box', 'sphere', 'cylinder', 'capsule'] as const

function shower(): ReactElement[] {
  const random = createRandom(3)
  return Array.from({ length: 36 }, (_, i) => (
    <Actor
      key={i}
      shape={SHAPES[i % 4]}
      size={[0.5, i % 4 < 2 ? 0.5 : 0.85, 0.5]}
      position={[random() * 3 - 1.5, 0.8 + i * 0.22, random() * 2 - 1.5]}
      rotation={[random() * 3, random() * 3, 0]}
      material={i % 4 === 0 ? WOOD : PAINTS[i % 3]}
      body={{ angularDamping: 1.5 }}
    />
  ))
}

/** A body takes its actor's shape unless it names another. */
export const Bodies: Story = {
  parameters: { footlight: { tick: 80 } },
  render: (args) => <Court {...args}>{shower()}</Court>,
}

/** The colliders, drawn over what they were sized from. */
export const DebugView: Story = { ...Bodies, args: { debug: true } }

const BRICKS = Array.from({ length: 9 }, (_, row) =>
  Array.from({ length: 9 - (row % 2) }, (__, i) => ({
    position: [(i - 4 + (row % 2) / 2) * 0.52, 0.15 + row * 0.3, -0.5],
    color: ['#c9805a', '#b5694a', '#d99a6c'][(i + row * 2) % 3],
  })),
).flat()

/** Each copy in `<Actors>` gets a body of its own. */
export const Copies: Story = {
  parameters: { footlight: { tick: 34 } },
  render: (args) => (
    <Court {...args}>
      <Actors shape="box" size={[0.5, 0.3, 0.3]} transforms={BRICKS} material={STONE.dressed} body="box" />
      <Actor
        shape="sphere"
        size={0.8}
        position={[-0.4, 1.6, -3]}
        material={IRON}
        body={{ mass: 1.5, velocity: [1, 2, 9] }}
      />
    </Court>
  ),
}

const BEADS: Point[] = Array.from({ length: 7 }, (_, i) => [-0.8 - i * 0.34, 3.1, 0])

/** A chain of ball joints, a hinged sign, and a plain `<RigidBody>` in the same world. */
export const Joints: Story = {
  args: { substeps: 2 },
  parameters: { footlight: { tick: 38 } },
  render: (args) => (
    <Court {...args}>
      <Actor static shape="box" size={[4.6, 0.12, 0.12]} position={[0.6, 3.16, 0]} material={IRON} />
      {BEADS.map((position, i) => (
        <group key={i}>
          <Actor
            name={`bead ${i}`}
            shape="sphere"
            size={0.32}
            position={position}
            material={PAINTS[i % 4]}
            body="sphere"
          />
          <Joint type="ball" from={`bead ${i}`} to={i > 0 ? `bead ${i - 1}` : undefined} anchor={[0.17, 0, 0]} />
        </group>
      ))}
      <Actor
        name="sign"
        shape="box"
        size={[1.2, 1.2, 0.08]}
        position={[1.9, 2.48, 0]}
        material={WOOD}
        body={{ velocity: [0, 0, -3] }}
      />
      <Joint type="hinge" from="sign" anchor={[0, 0.62, 0]} axis={[1, 0, 0]} />
      <RigidBody position={[0, 0.45, 0]} rotation={[0, 0.4, 0]} colliders={false}>
        <CuboidCollider args={[0.45, 0.45, 0.45]} />
        <Actor shape="box" size={0.9} material={WOOD} />
      </RigidBody>
    </Court>
  ),
}

function PressurePlate(): ReactElement {
  const [inside, setInside] = useState(0)
  const color = inside > 0 ? '#5dffa0' : '#ff5040'
  return (
    <>
      <Trigger
        size={[2.2, 1, 2.2]}
        position={[0, 0.5, 0]}
        onEnter={() => setInside((n) => n + 1)}
        onLeave={() => setInside((n) => n - 1)}
      />
      <Actor
        static
        shape="cylinder"
        size={[2.2, 0.02, 2.2]}
        material={{ color: 'black', emissive: color, emissiveIntensity: 0.5 }}
      />
      <Light position={[0, 1.6, 0.8]} color={color} intensity={10} range={6} />
      <Actor shape="sphere" position={[-3.4, 0.5, 0]} material={PAINTS[1]} body={{ velocity: [4, 0, 0] }} />
    </>
  )
}

/** The plate is green while something is inside its `<Trigger>`. */
export const Triggers: Story = {
  render: (args) => (
    <Court {...args}>
      <PressurePlate />
    </Court>
  ),
}

function Playground(): ReactElement {
  const lift = useRef<ActorObject>(null)
  const time = useRef(0)
  useFpsControls({ position: [0, 0, 5], pitch: -0.1 })
  useGrab()
  useTick((step) => lift.current?.position.setY(0.85 - 0.75 * Math.cos((time.current += step))))
  return (
    <>
      {Array.from({ length: 6 }, (_, i) => (
        <Actor
          key={i}
          static
          shape="box"
          size={[1.6, 0.25, 3.5 - i * 0.35]}
          position={[-3, 0.125 + i * 0.25, -2 - i * 0.175]}
          material={STONE.dressed}
          body="box"
        />
      ))}
      <Actor
        ref={lift}
        shape="box"
        size={[1.6, 0.2, 1.6]}
        position={[2.8, 0.1, -1.5]}
        material={IRON}
        body={{ kinematic: true }}
      />
      {[
        [-0.4, 0.35],
        [0.4, 0.35],
        [0, 1.05],
      ].map(([x, y]) => (
        <Actor
          key={x}
          shape="box"
          size={0.7}
          position={[x, y, 1]}
          rotation={[0, x / 2, 0]}
          material={WOOD}
          body={{ mass: 10 }}
        />
      ))}
    </>
  )
}

/** Inside `<Physics>`, `useFpsControls` climbs, jumps, crouches and rides, and `useGrab` gives it a hand. */
export const Player: Story = {
  parameters: { footlight: { keys: PLAY_KEYS } },
  render: (args) => (
    <Court {...args}>
      <Playground />
    </Court>
  ),
}
