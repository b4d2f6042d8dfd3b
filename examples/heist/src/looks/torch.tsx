import { Actor, Emitter, Light } from 'footlight'
import type { ReactElement } from 'react'
import { file } from '../files.js'

export interface TorchLookProps {
  /** Whether it burns. One that is out smokes. Default true. */
  lit?: boolean
  /** A `wall` torch has its origin on the wall, level with its flame, and faces +Z. A `brazier` has it on the floor. Default `wall`. */
  kind?: 'wall' | 'brazier'
}

// Each light stands clear of its iron and its wall, which would otherwise be burnt white.
const KINDS = {
  wall: { model: 'sconce.gltf', flame: [0, 0.02, 0.4], light: [0, 0.3, 0.75], scale: 0.45, intensity: 12, range: 8 },
  brazier: { model: 'brazier.gltf', flame: [0, 1, 0], light: [0, 1.8, 0], scale: 1, intensity: 30, range: 9 },
} as const

export function TorchLook({ lit = true, kind = 'wall' }: TorchLookProps): ReactElement {
  const { model, flame, light, scale, intensity, range } = KINDS[kind]
  return (
    <>
      <Actor static castShadow={false} model={file(`models/${model}`)} />
      <Emitter preset="fire" prewarm emitting={lit} position={flame} scale={scale} />
      <Emitter preset="smoke" emitting={!lit} position={flame} scale={scale * 0.5} rate={4} />
      <Light
        shadow={kind === 'brazier'}
        flicker
        position={light}
        color="#ff9d52"
        intensity={lit ? intensity : 0}
        range={range}
        decay={1.6}
      />
    </>
  )
}
