import { Actor, Light, type ActorProps } from 'footlight'
import { createContext, use, type ReactElement } from 'react'
import { COLD_FIRE, useKit } from './kit.js'
import { Decor, Solid, times } from './pieces.js'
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

export function Flame({ cold, ...transform }: FireProps & Pick<ActorProps, 'scale'>): ReactElement {
  const { geometries, flames } = useKit()
  return (
    <Actor
      static
      geometry={geometries.flame}
      material={cold ? flames.cold : flames.warm}
      castShadow={false}
      {...transform}
    />
  )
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
      <Flame position={[0, -0.04, 0]} scale={0.48} cold={cold} />
      {/* Clear of the sconce and the wall, which would otherwise be burnt white and hide the room from it. */}
      <Firelight position={[0, 0.3, 0.3]} cold={cold} power={cold ? 0.9 : 1} />
    </Actor>
  )
}

export function Brazier({ position, cold }: FireProps): ReactElement {
  return (
    <Actor static position={position}>
      <Solid form="brazier" of="iron" position={[0, 0.5, 0]} />
      <Flame position={[0, 0.88, 0]} scale={0.85} cold={cold} />
      {times(5, (i) => (
        <Flame key={i} position={[Math.sin(i * 1.26) * 0.2, 0.9, Math.cos(i * 1.26) * 0.2]} scale={0.5} cold={cold} />
      ))}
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
