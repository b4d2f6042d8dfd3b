import type { Meta, StoryObj } from '@storybook/react-vite'
import {
  Actor,
  animatorOf,
  Attach,
  Bone,
  createClip,
  Game,
  Light,
  SkeletonView,
  useTick,
  type ActorObject,
} from 'footlight'
import { useMemo, useRef, useState, type ReactElement } from 'react'
import { Backdrop, Plinth } from './set/backdrop.js'
import { slider } from './set/controls.js'
import { Torch } from './set/torch.js'

const CAMERA = { position: [0, 1.75, 5.2], rotation: [-0.13, 0, 0], fov: 36 } as const
const BRASS = { color: '#c79a4a', metalness: 0.4, roughness: 0.35 }
const DAIS = { color: '#4a4640', roughness: 0.8 }
/** The speeds at which the guard's feet do not slide, in metres per second. */
const WALK = 1.4
const RUN = 4

const meta = {
  title: 'Components/Actor animation',
  decorators: [
    (Story) => (
      <Game camera={CAMERA}>
        <Backdrop />
        <Light
          type="spot"
          position={[2.5, 5, 5]}
          target={[0, 0.8, 0]}
          color="#ffe6c8"
          intensity={110}
          range={16}
          angle={0.65}
          penumbra={0.7}
          shadow
        />
        <Story />
      </Game>
    ),
  ],
} satisfies Meta

export default meta

type Angles = [shoulder: number, elbow: number]

interface ArmArgs {
  start: Angles
  middle: Angles
  end: Angles
  duration: number
  ease: boolean
  speed: number
}

function Arm({ start, middle, end, duration, ease, speed }: ArmArgs): ReactElement {
  const reach = useMemo(() => {
    const keys = (bone: number) =>
      [start, middle, end].map((angles, i) => ({ time: (i * duration) / 2, rotation: [0, 0, angles[bone]] as const }))
    return createClip('Reach', { Upper: keys(0), Lower: keys(1) }, { ease })
  }, [start, middle, end, duration, ease])
  const [direction, setDirection] = useState(1)
  const bones = (
    <Bone name="Upper" length={1}>
      <Actor shape="sphere" size={0.27} material={BRASS} />
      <Bone name="Lower" length={0.8}>
        <Actor shape="sphere" size={0.2} material={BRASS} />
      </Bone>
    </Bone>
  )
  return (
    <>
      <Plinth />
      <Actor
        name="arm"
        position={[0, 0.6, 0]}
        clips={reach}
        animation={{ clip: 'Reach', loop: false, speed: speed * direction, onEnd: () => setDirection(-direction) }}
      >
        {bones}
        <SkeletonView xray={false} color="#e8772e" />
      </Actor>
      {[0, duration / 2, duration].map((time) => (
        <Actor key={time} position={[0, 0.6, -0.4]} clips={reach} animation={{ clip: 'Reach', time, speed: 0 }}>
          <Bone name="Upper" length={1}>
            <Bone name="Lower" length={0.8} />
          </Bone>
          <SkeletonView xray={false} color="#4f7fc0" width={0.08} />
        </Actor>
      ))}
    </>
  )
}

/** Two bones declared in JSX, with keys written by hand. The thin arms hold the start, middle and end keys: a shoulder and an elbow angle each. */
export const TwoBoneArm: StoryObj<ArmArgs> = {
  args: { start: [1.3, -0.5], middle: [0.35, -1.2], end: [-1, -0.7], duration: 3, ease: true, speed: 1 },
  argTypes: { duration: slider(0.5, 6, 0.5), speed: slider(0, 3, 0.1) },
  render: (args) => <Arm {...args} />,
}

function blendFor(pace: number): Record<string, number> {
  const run = Math.max(0, (pace - WALK) / (RUN - WALK))
  const idle = Math.max(0, 1 - pace / WALK)
  return { Idle: idle, Walk: 1 - idle - run, Run: run }
}

/** Sets its weights on every tick, through the ref, as a game does from a character's speed. */
function Sprinter({ pace, sweep, bones }: { pace: number; sweep: boolean; bones: boolean }): ReactElement {
  const guard = useRef<ActorObject>(null)
  const time = useRef(0)
  useTick((step) => {
    time.current += step
    const blend = blendFor(sweep ? (RUN * (1 - Math.cos(time.current * 0.7))) / 2 : pace)
    for (const clip in blend) animatorOf(guard).setWeight(clip, blend[clip])
  })
  return (
    <Actor
      ref={guard}
      name="guard"
      model="guard.glb"
      position={[0, 0.2, 0.6]}
      rotation={[0, 0.9, 0]}
      animation={{ blend: blendFor(0), sync: ['Walk', 'Run'] }}
    >
      {bones && <SkeletonView color="#5ff0d0" />}
    </Actor>
  )
}

/** The guard in the middle blends from idle through a walk to a run, with its steps kept in phase. Turn off `sweep` to set `pace`, in m/s. */
export const IdleToRun: StoryObj<{ pace: number; sweep: boolean; bones: boolean }> = {
  args: { sweep: true, pace: WALK, bones: false },
  argTypes: { pace: slider(0, RUN, 0.1) },
  render: (args) => (
    <>
      <Actor static shape="cylinder" size={[1.8, 0.2, 1.8]} position={[0, 0.1, 0.6]} material={DAIS} />
      <Actor model="guard.glb" position={[-1.9, 0, -0.4]} rotation={[0, 0.5, 0]} animation="Idle" />
      <Sprinter {...args} />
      <Actor model="guard.glb" position={[1.9, 0, -0.4]} rotation={[0, 0.9, 0]} animation="Run" />
    </>
  ),
}

/** Changing `clip` cross-fades. The torch is attached to a hand, and the guard on the right shows its bones. */
export const Clips: StoryObj<{ clip: string; fade: number; speed: number; loop: boolean }> = {
  args: { clip: 'Walk', fade: 0.3, speed: 1, loop: true },
  argTypes: {
    clip: { control: 'inline-radio', options: ['Idle', 'Walk', 'Run', 'Attack', 'Wave'] },
    fade: slider(0, 2, 0.1),
    speed: slider(-2, 2, 0.1),
  },
  render: (args) => (
    <>
      <Actor model="guard.glb" position={[-1, 0, 0.8]} rotation={[0, 0.2, 0]} animation={args}>
        <Attach bone="LeftHand">
          <Torch />
        </Attach>
      </Actor>
      <Actor model="guard.glb" position={[1.1, 0, 0.8]} rotation={[0, -0.9, 0]} animation={args}>
        <SkeletonView color="#5ff0d0" />
      </Actor>
    </>
  ),
}
