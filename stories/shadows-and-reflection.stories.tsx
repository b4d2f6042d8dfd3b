import { Line } from '@react-three/drei'
import type { Meta, StoryObj } from '@storybook/react-vite'
import { Actor, Crosshair, Game, Hud, Light, useCrosshair, useFpsControls, useTick, type LightObject } from 'footlight'
import { useRef, type ReactElement } from 'react'
import { IcosahedronGeometry, MathUtils, TorusKnotGeometry, type Material, type Object3D } from 'three'
import { STONE } from './set/backdrop.js'
import { slider, WALK_KEYS } from './set/controls.js'
import { Gallery, GALLERY } from './set/gallery.js'
import { crateSide } from './set/wood.js'

const KNOT = new TorusKnotGeometry(0.3, 0.11, 64, 8)
const GEM = new IcosahedronGeometry(0.42)
const CRATE = crateSide(1)
/** The lamp's circle, in metres, and where on it the lamp starts, in radians. */
const ORBIT = { radius: 2.3, height: 1.8, start: -1.05 }
/** The outline's layer. Reflections show only layer 0. */
const MARKS = 1
/** How far from the middle the player may walk, in metres. */
const REACH = GALLERY.half - 0.4

interface Args {
  /** How fast the lamp circles, in radians per second. */
  speed: number
  /** The lamp's colour. */
  color: string
  /** Whether the lamp casts shadows. */
  shadow: boolean
  /** How much the block blurs what it reflects, from 0 to 1. */
  roughness: number
  /** The strength of the reflection. */
  reflection: number
  /** Whether the triangle under the crosshair is outlined. */
  outline: boolean
}

function Lamp({ speed, color, shadow }: Pick<Args, 'speed' | 'color' | 'shadow'>): ReactElement {
  const lamp = useRef<LightObject>(null)
  const angle = useRef(ORBIT.start)
  const { radius, height, start } = ORBIT
  useTick((step) => {
    angle.current += speed * step
    lamp.current?.position.set(Math.sin(angle.current) * radius, height, Math.cos(angle.current) * radius)
  })
  return (
    <Light
      ref={lamp}
      position={[Math.sin(start) * radius, height, Math.cos(start) * radius]}
      {...{ color, shadow }}
      intensity={55}
      range={16}
    >
      <Actor shape="sphere" size={0.2} castShadow={false} material={{ emissive: color, emissiveIntensity: 8 }} />
    </Light>
  )
}

function Player(): null {
  const player = useFpsControls({ position: [2.7, 0, 4.5], yaw: 0.56, pitch: -0.1 })
  useTick(() => {
    const { position } = player
    position.x = MathUtils.clamp(position.x, -REACH, REACH)
    position.z = MathUtils.clamp(position.z, -REACH, REACH)
  })
  return null
}

function Outline(): ReactElement | null {
  const { hit } = useCrosshair()
  if (!hit) return null
  // Lifted off the surface, which would otherwise hide half of the line.
  const [a, b, c] = [hit.triangle.a, hit.triangle.b, hit.triangle.c].map((corner) =>
    corner.clone().addScaledVector(hit.normal, 0.01),
  )
  return (
    <Line
      points={[a, b, c, a]}
      color="#ffe14a"
      lineWidth={2}
      onUpdate={(line: Object3D | Material) => 'layers' in line && line.layers.set(MARKS)}
    />
  )
}

function Exhibits(): ReactElement {
  return (
    <>
      <Actor static shape="box" size={[0.6, 1, 0.6]} position={[-3, 0.5, 1.2]} material={STONE.dressed} />
      <Actor static geometry={KNOT} position={[-3, 1.5, 1.2]} material={{ color: '#b8432f', roughness: 0.35 }} />
      <Actor static shape="box" size={[0.6, 1, 0.6]} position={[1.7, 0.5, -2.6]} material={STONE.dressed} />
      <Actor static geometry={GEM} position={[1.7, 1.36, -2.6]} material={{ color: '#2f8fa6', roughness: 0.35 }} />
      <Actor static shape="box" position={[4.3, 0.5, -0.4]} rotation={[0, 0.3, 0]} material={CRATE} />
      <Actor static shape="box" size={0.7} position={[4.3, 1.35, -0.4]} rotation={[0, 0.9, 0]} material={CRATE} />
      <Actor static shape="box" position={[-3.9, 0.5, -1.2]} rotation={[0, 0.5, 0]} material={CRATE} />
    </>
  )
}

function Room({ roughness, reflection, outline, ...lamp }: Args): ReactElement {
  return (
    <Game camera={{ fov: 55 }} onCreated={({ camera }) => camera.layers.enable(MARKS)}>
      <Gallery />
      <Exhibits />
      <Lamp {...lamp} />
      <Actor static shape="box" size={[1.9, 0.25, 1.9]} position={[0, 0.125, 0]} material={STONE.dressed} />
      <Actor
        name="block"
        shape="box"
        size={[1.5, 1.9, 1.5]}
        position={[0, 1.2, 0]}
        material={{ color: '#b9e2ff', metalness: 0.98, roughness }}
        reflect={{ intensity: reflection, update: 'always' }}
      />
      <Player />
      {outline && <Outline />}
      <Hud>
        <Crosshair />
      </Hud>
    </Game>
  )
}

const meta = {
  title: 'Samples/Shadows and reflection',
  component: Room,
  parameters: { footlight: { keys: WALK_KEYS } },
  argTypes: {
    speed: slider(-2, 2, 0.1),
    color: { control: 'color' },
    roughness: slider(0, 1, 0.01),
    reflection: slider(0, 2, 0.05),
  },
} satisfies Meta<typeof Room>

export default meta

/** A lamp circles a polished block and throws shadows round the room. The triangle under the crosshair is outlined. */
export const ShadowsAndReflection: StoryObj<typeof meta> = {
  name: 'Shadows and reflection',
  args: { speed: 0.5, color: '#ffd2a0', shadow: true, roughness: 0.04, reflection: 1, outline: true },
}
