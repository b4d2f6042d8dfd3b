import type { Meta, StoryObj } from '@storybook/react-vite'
import {
  Actor,
  Game,
  HeatHaze,
  Light,
  ScreenDistort,
  useEngine,
  useScreenDistort,
  useTick,
  type HeatHazeProps,
  type Point,
  type ScreenDistortProps,
  type ShockWaveOptions,
} from 'footlight'
import type { ReactElement, ReactNode } from 'react'
import { Backdrop, CAMERA, Plinth } from './set/backdrop.js'
import { slider } from './set/controls.js'
import { crateSide } from './set/wood.js'

const WOOD = crateSide(1)
const IRON = { color: '#3a3d44', metalness: 0.6, roughness: 0.4 }
const EMBER = { color: 'black', roughness: 1, emissive: '#ff3c0a', emissiveIntensity: 1.2 }
const ORB: Point = [0, 1.3, -1]
/** In ticks. */
const PULSE = 45

function Court({ children }: { children: ReactNode }): ReactElement {
  return (
    <Game camera={CAMERA}>
      <Backdrop />
      <Actor static shape="box" position={[-2.6, 0.5, -1.5]} rotation={[0, 0.4, 0]} material={WOOD} />
      <Actor static shape="box" position={[2.7, 0.5, -2]} rotation={[0, -0.3, 0]} material={WOOD} />
      <Plinth z={-1} />
      {children}
    </Game>
  )
}

function Orb(): ReactElement {
  const glow = { color: 'black', emissive: '#7fd0ff', emissiveIntensity: 2 }
  return (
    <Light position={ORB} color="#7fd0ff" intensity={14} range={8}>
      <Actor shape="sphere" size={0.4} material={glow} />
    </Light>
  )
}

function Pulses(options: ShockWaveOptions): ReactElement {
  const engine = useEngine()
  const { shockWave } = useScreenDistort()
  useTick(() => engine.tick % PULSE === 0 && shockWave(ORB, options))
  return (
    <mesh visible={false} position={[0, 2, 0]} onClick={({ point }) => shockWave(point, options)}>
      <planeGeometry args={[40, 20]} />
    </mesh>
  )
}

/** Shock waves, heat haze, blur and your own GLSL, in one pass over the finished frame. */
const meta = {
  title: 'Components/ScreenDistort',
  component: ScreenDistort,
  args: { enabled: true, blur: 0 },
  argTypes: { blur: slider(0, 1, 0.05) },
} satisfies Meta<typeof ScreenDistort>

export default meta

/** The orb calls `shockWave` on a beat. */
export const ShockWaves: StoryObj<ScreenDistortProps & ShockWaveOptions> = {
  args: { radius: 4, duration: 1.6, thickness: 0.9, strength: 1 },
  argTypes: {
    radius: slider(0.5, 10, 0.5),
    duration: slider(0.2, 4, 0.1),
    thickness: slider(0.1, 3, 0.1),
    strength: slider(0, 3, 0.1),
  },
  parameters: { footlight: { keys: 'Click to send a wave' } },
  render: ({ radius, duration, thickness, strength, ...screen }) => (
    <Court>
      <Orb />
      <Pulses {...{ radius, duration, thickness, strength }} />
      <ScreenDistort {...screen} />
    </Court>
  ),
}

/** The wall behind the `<HeatHaze>` ripples, and the bars in front of it stay straight. */
export const Haze: StoryObj<ScreenDistortProps & Pick<HeatHazeProps, 'radius' | 'strength' | 'speed'>> = {
  args: { radius: 1.3, strength: 0.9, speed: 1 },
  argTypes: { radius: slider(0.2, 3, 0.1), strength: slider(0, 2, 0.05), speed: slider(0, 3, 0.1) },
  render: ({ radius, strength, speed, ...screen }) => (
    <Court>
      <Actor static shape="cylinder" size={[1, 0.2, 1]} position={[0, 0.6, -1]} material={IRON} />
      {Array.from({ length: 14 }, (_, i) => (
        <Actor
          key={i}
          static
          shape="box"
          size={0.15}
          position={[
            Math.cos(i * 2.4) * Math.sqrt(i) * 0.1,
            0.8 - i * 0.006,
            Math.sin(i * 2.4) * Math.sqrt(i) * 0.1 - 1,
          ]}
          rotation={[i, i * 2, 0]}
          material={EMBER}
        />
      ))}
      <Light position={[0, 1.2, -1.2]} color="#ff8a3c" intensity={30} range={8} flicker />
      {[-0.55, 0.55].map((x) => (
        <Actor key={x} static shape="cylinder" size={[0.08, 5, 0.08]} position={[x, 2.5, 0.5]} material={IRON} />
      ))}
      <HeatHaze position={[0, 1.9, -1]} scale={[1, 1.3, 1]} {...{ radius, strength, speed }} />
      <ScreenDistort {...screen} />
    </Court>
  ),
}

const UNDER_WATER = `vec2 at = uv + sway * sin(uv.yx * vec2(22.0, 30.0) + time * 2.0);
color = sceneColor(at).rgb * vec3(0.55, 1.05, 1.15);
color = mix(color, vec3(0.02, 0.2, 0.28), 1.0 - exp(-murk * sceneDistance(at)));
color *= 1.15 - dot(uv - 0.5, uv - 0.5) * 1.4;`

/** Edit `fragment` in the controls. A mistake is logged with its line, and the scene is drawn without it. */
export const OwnGlsl: StoryObj<ScreenDistortProps & { sway: number; murk: number }> = {
  name: 'Own GLSL',
  args: { fragment: UNDER_WATER, sway: 0.005, murk: 0.06 },
  argTypes: { sway: slider(0, 0.03, 0.001), murk: slider(0, 0.3, 0.01) },
  render: ({ sway, murk, ...screen }) => (
    <Court>
      <Orb />
      <ScreenDistort {...screen} uniforms={{ sway, murk }} />
    </Court>
  ),
}
