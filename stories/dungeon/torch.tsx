import { Actor, Emitter, Light, type ActorProps } from 'footlight'
import { createContext, use, type ReactElement } from 'react'
import { Color } from 'three'
import { COLD_FIRE, useKit } from './kit.js'
import { Decor, Solid } from './pieces.js'
import type { Triple } from './plan.js'

export interface Fire {
  /** The colour of the torches and their flames. Default `#ff9a4a`. */
  torchColor: string
  /** Of each torch, in candela. Default 12. */
  intensity: number
  /** How far a torch's brightness strays, from 0 to 1. Default 0.3. */
  flicker: number
}

export const FIRE: Fire = { torchColor: '#ff9a4a', intensity: 12, flicker: 0.3 }
export const FireContext = createContext(FIRE)

/** In metres. */
const RANGE = 6
const TORCH_HEIGHT = 2.5
const BRACKET = 0.4
/** Less than the true 2, in place of the light that would bounce round a real room. */
const DECAY = 1.7

interface FireProps {
  position: Triple
  /** Whether it burns blue. */
  cold?: boolean
}

/** The colours of a flame over its life, from its heart to its tips. */
function flameColors(color: string): Color[] {
  const { r, g, b } = new Color(color)
  return [0.7, 1.1, 1.7, 2.6].map((depth) => new Color(r ** depth, g ** depth, b ** (depth * 1.3)))
}

/** A fire and its smoke. All of them together are two draw calls. */
function Blaze({ cold, position, scale }: FireProps & { scale: number }): ReactElement {
  const { torchColor } = use(FireContext)
  return (
    <Emitter preset="fire" prewarm position={position} scale={scale} color={flameColors(cold ? COLD_FIRE : torchColor)}>
      <Emitter
        preset="smoke"
        prewarm
        position={[0, 1, 0]}
        rate={6}
        life={[2, 3]}
        color={['#141212', '#34302e']}
        opacity={[0, 0.85, 0.65, 0.35, 0]}
      />
    </Emitter>
  )
}

/** A candle's flame. */
function Flame(transform: Pick<ActorProps, 'position' | 'scale'>): ReactElement {
  const { geometries, flame } = useKit()
  return <Actor static geometry={geometries.flame} material={flame} castShadow={false} {...transform} />
}

/** The light of a fire. `power` is in torches. */
export function Firelight({ position, cold, power = 1 }: FireProps & { power?: number }): ReactElement {
  const { torchColor, intensity, flicker } = use(FireContext)
  return (
    <Light
      shadow
      tags={['fire']}
      position={position}
      color={cold ? COLD_FIRE : torchColor}
      intensity={intensity * power}
      range={RANGE}
      decay={DECAY}
      flicker={{ amount: flicker }}
    />
  )
}

/** A torch on a wall that is at the origin and faces +Z. */
export function Torch({ cold }: Pick<FireProps, 'cold'>): ReactElement {
  return (
    <Actor static tags={['torch']} position={[0, TORCH_HEIGHT, BRACKET]}>
      <Decor form="sconce" of="iron" />
      <Blaze position={[0, 0.02, 0]} scale={0.42} cold={cold} />
      {/* Clear of the sconce and the wall, which would otherwise be burnt white and hide the room from it. */}
      <Firelight position={[0, 0.3, 0.3]} cold={cold} power={cold ? 0.9 : 1} />
    </Actor>
  )
}

export function Brazier({ position, cold }: FireProps): ReactElement {
  return (
    <Actor static position={position}>
      <Solid form="brazier" of="iron" position={[0, 0.5, 0]} />
      <Blaze position={[0, 1, 0]} scale={1} cold={cold} />
      <Firelight position={[0, 1.7, 0]} cold={cold} />
    </Actor>
  )
}

export function Candle({ position: [x, y, z], height = 0.25 }: FireProps & { height?: number }): ReactElement {
  return (
    <>
      <Decor form="rod" of="bone" position={[x, y + height / 2, z]} scale={[0.07, height, 0.07]} />
      <Flame position={[x, y + height, z]} scale={0.14} />
    </>
  )
}
