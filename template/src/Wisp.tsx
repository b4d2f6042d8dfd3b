import { Actor, Emitter, Light, useEngine, useTick, type ActorObject, type Point } from 'footlight'
import { portableMath } from 'footlight/core'
import { useRef } from 'react'

/** How near the player must come, in metres along the ground. */
const REACH = 1

export function Wisp({ name, position, onCatch }: { name: string; position: Point; onCatch: () => void }) {
  const engine = useEngine()
  const wisp = useRef<ActorObject>(null)

  useTick(() => {
    if (!wisp.current) return
    const here = wisp.current.position
    const player = engine.actor('player').position
    here.y = 1.2 + 0.15 * portableMath.sin(2 * engine.time + here.x)
    if (portableMath.hypot(player.x - here.x, player.z - here.z) < REACH) onCatch()
  })

  return (
    <Actor
      ref={wisp}
      name={name}
      position={position}
      shape="sphere"
      size={0.22}
      material={{ color: 'black', emissive: '#8fe8ff', emissiveIntensity: 4 }}
      castShadow={false}
    >
      <Light color="#5cd0ff" intensity={8} range={5} />
      <Emitter color="#3cb4ff" rate={40} speed={0.3} spread={Math.PI} gravity={-0.4} size={[0.5, 0]} prewarm />
    </Actor>
  )
}
