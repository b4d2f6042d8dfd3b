import type { Meta, StoryObj } from '@storybook/react-vite'
import {
  Actor,
  Emitter,
  Game,
  Light,
  useEngine,
  useTick,
  type ActorObject,
  type EmitterObject,
  type EmitterProps,
} from 'footlight'
import { useRef, type ReactElement } from 'react'
import { Backdrop, CAMERA, Plinth } from './set/backdrop.js'
import { slider } from './set/controls.js'

const meta = {
  title: 'Components/Emitter',
  component: Emitter,
  // Its colour may be a list, which Storybook's picker cannot hold.
  parameters: { controls: { matchers: { color: null } } },
  argTypes: {
    preset: { control: 'inline-radio', options: ['fire', 'smoke', 'sparks', 'dust', 'explosion'] },
    rate: slider(0, 600, 1),
    spread: slider(0, 3.14, 0.01),
    gravity: slider(-10, 10, 0.1),
    drag: slider(0, 6, 0.1),
    turbulence: slider(0, 2, 0.01),
    intensity: slider(0, 6, 0.1),
    scale: slider(0.1, 3, 0.1),
  },
} satisfies Meta<typeof Emitter>

export default meta
type Story = StoryObj<typeof meta>

/** The controls change the one in the middle. Smoke is on the left, sparks are on the right, and dust hangs in the light. */
export const Presets: Story = {
  args: { preset: 'fire', prewarm: true, scale: 1.4 },
  render: (args) => (
    <Game camera={CAMERA}>
      <Backdrop />
      {[-2.6, 0, 2.6].map((x) => (
        <Plinth key={x} x={x} />
      ))}
      <Emitter preset="smoke" prewarm position={[-2.6, 0.55, 0]} />
      <Emitter position={[0, 0.65, 0]} {...args} />
      <Light position={[0, 1.4, 0.5]} color="#ff9440" intensity={12} range={7} flicker />
      <Emitter preset="sparks" prewarm position={[2.6, 0.55, 0]} />
      <Emitter preset="dust" prewarm position={[-1, 1.6, 2]} />
    </Game>
  ),
}

/** Seconds from one blast to the next. */
const FUSE = 2

function Blasts(props: EmitterProps): ReactElement {
  const engine = useEngine()
  const [fire, sparks] = [useRef<EmitterObject>(null), useRef<EmitterObject>(null)]
  useTick(() => {
    if (engine.tick === 0 || engine.tick % (FUSE * engine.tickRate) !== 0) return
    fire.current?.burst()
    sparks.current?.burst()
  })
  return (
    <group position={[0, 1.1, -0.5]}>
      <Emitter ref={fire} {...props} />
      <Emitter ref={sparks} preset="sparks" rate={0} burst={160} spread={2} speed={[5, 13]} />
    </group>
  )
}

/** `burst` sends particles out when it mounts, and the ref's `burst()` sends more. */
export const Bursts: Story = {
  args: { preset: 'explosion' },
  parameters: { footlight: { tick: 20 } },
  render: (args) => (
    <Game camera={CAMERA}>
      <Backdrop />
      <Blasts {...args} />
    </Game>
  ),
}

function Wisp(props: EmitterProps): ReactElement {
  const engine = useEngine()
  const wisp = useRef<ActorObject>(null)
  useTick(() => {
    const turn = engine.time * 2.6
    wisp.current?.position.set(Math.sin(turn) * 2.8, 1.6 + Math.sin(turn * 2) * 0.8, Math.cos(turn))
  })
  return (
    <Actor ref={wisp} position={[0, 1.6, 1]}>
      <Emitter {...props} />
      <Light color="#60c0ff" intensity={8} range={6} />
    </Actor>
  )
}

/** Particles stay where they were sent out, so a moving emitter leaves a trail. */
export const Trail: Story = {
  args: {
    rate: 600,
    life: [1.2, 2.2],
    speed: [0.02, 0.2],
    spread: 3.14,
    gravity: 0.15,
    size: [0.22, 0.1, 0.06],
    color: ['#58c8ff', '#2070ff', '#a030ff'],
    opacity: [0.2, 0.7, 0.9, 0],
    blending: 0.35,
    intensity: 1.2,
  },
  parameters: { footlight: { tick: 125 } },
  render: (args) => (
    <Game camera={CAMERA}>
      <Backdrop />
      <Wisp {...args} />
    </Game>
  ),
}
