import { Actor, Light, useEngine, useTick, type ActorObject } from 'footlight'
import { portableMath } from 'footlight/core'
import { useRef, type ReactElement } from 'react'
import { Banner, Candles } from './furniture.js'
import { useKit } from './kit.js'
import { Arch, Ceiling, Dais, Pillar, SIDES, STEP, Vault } from './masonry.js'
import { At, Solid } from './pieces.js'
import { BAY, between, grid, ROOMS } from './plan.js'
import { Brazier } from './torch.js'

const { west, east, north, south } = ROOMS.shrine
const STEPS = 6
/** In metres. */
const SPRING = 5
const RELIC_HEIGHT = 2.3

/** A crystal that floats in two turning rings. */
function Relic(): ReactElement {
  const engine = useEngine()
  const { geometries, materials } = useKit()
  const relic = useRef<ActorObject>(null)
  useTick(() => {
    relic.current?.position.setY(RELIC_HEIGHT + portableMath.sin(engine.time * 1.3) * 0.1)
    relic.current?.rotation.set(0, engine.time * 0.6, 0)
  })
  return (
    <Actor ref={relic} name="relic" position={[0, RELIC_HEIGHT, 0]}>
      <Actor geometry={geometries.rock} material={materials.crystal} scale={[0.8, 1.5, 0.8]} castShadow={false} />
      {SIDES.map((side) => (
        <Actor
          key={side}
          geometry={geometries.hoop}
          material={materials.gold}
          rotation={[side * 0.9, 0, 0.3]}
          scale={0.9 + side * 0.07}
          castShadow={false}
        />
      ))}
      <Light position={[0, 0, 1]} color="#4dffc0" intensity={14} range={7} decay={1.5} />
    </Actor>
  )
}

/** An altar at the top of a flight of stairs. */
export function Shrine(): ReactElement {
  return (
    <At x={(west + east) / 2}>
      <At y={SPRING}>
        <Vault north={north} south={south} />
      </At>
      {grid([-6, 6], between(north, south)).map(([x, z]) => (
        <Ceiling key={`${x} ${z}`} x={x} y={SPRING} z={z} />
      ))}
      {grid([-4.2, 4.2], [-18, -14, -10]).map(([x, z]) => (
        <At key={`${x} ${z}`} x={x} z={z}>
          <Pillar height={SPRING - 0.1} width={0.85} />
        </At>
      ))}
      <At z={north + BAY}>
        <Dais width={east - west} steps={STEPS} />
        {SIDES.map((side) => (
          <At key={side} x={side * 2.6}>
            <Brazier position={[0, 0, 3.4]} />
            {[1, 3].map((step) => (
              <Candles
                key={step}
                name={`step ${side} ${step}`}
                count={6}
                spread={[1.6, 0.25]}
                y={(STEPS - step) * STEP.rise}
                z={(step + 0.5) * STEP.tread}
              />
            ))}
          </At>
        ))}
        <At y={STEPS * STEP.rise} z={-1.6}>
          <Solid position={[0, 0.45, 0]} size={[1.8, 0.9, 0.9]} />
          <Solid position={[0, 1, 0]} size={[2.3, 0.2, 1.2]} />
          <Relic />
          <At y={3.2} z={-1.7}>
            <Arch radius={1.7} depth={0.6} />
          </At>
          {SIDES.map((side) => (
            <At key={side} x={side * 1.8} z={-1.7}>
              <Pillar height={3.2} width={0.5} />
              <Banner position={[side * 1.05, 4.6, 0]} width={1.1} />
              <Candles name={`altar ${side}`} count={4} spread={[0.4, 0.7]} x={side * -0.95} y={1.1} z={1.7} />
            </At>
          ))}
        </At>
      </At>
    </At>
  )
}
