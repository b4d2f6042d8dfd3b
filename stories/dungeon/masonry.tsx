import type { ReactElement } from 'react'
import { ARCADE_RADIUS, JAMB_WIDTH, VAULT_RADIUS } from './geometries.js'
import { At, Decor, Solid, times } from './pieces.js'
import { BAY, between, OPENING, WALL_THICKNESS } from './plan.js'

/** In metres. */
export const STEP = { rise: 0.18, tread: 0.45 }
const ARCH_STONE = { length: 0.55, thickness: 0.36 }

export const SIDES = [-1, 1]

/** A half ring of stones round the origin, across X. */
export function Arch({ radius, depth }: { radius: number; depth: number }): ReactElement[] {
  const { length, thickness } = ARCH_STONE
  // An odd count puts a keystone at the crown.
  const count = Math.round((Math.PI * radius) / length) | 1
  return times(count, (i) => {
    const angle = ((i + 0.5) / count) * Math.PI
    const key = i * 2 + 1 === count ? 0.14 : 0
    const middle = radius + thickness / 2 - 0.1
    return (
      <Decor
        key={i}
        position={[Math.cos(angle) * middle, Math.sin(angle) * middle, 0]}
        rotation={[0, 0, angle]}
        // Neighbours overlap, so their faces must not share a plane.
        size={[thickness + key, ((middle + thickness / 2) * Math.PI) / count, depth + key + (i % 2) * 0.04]}
      />
    )
  })
}

/** One storey of wall with a gap in it, which is arched over if `arched`. */
export function Opening({ arched = true }: { arched?: boolean }): ReactElement {
  const { radius, spring } = OPENING
  const depth = WALL_THICKNESS + 0.16
  const [quoins, height] = arched ? [4, spring / 4] : [7, BAY / 7]
  return (
    <>
      {SIDES.map((side) => (
        <At key={side} yaw={side > 0 ? 0 : Math.PI}>
          <Solid form="jamb" of="wall" position={[radius + JAMB_WIDTH / 2, BAY / 2, 0]} />
          {times(quoins, (i) => {
            const width = i % 2 ? 0.55 : 0.38
            return (
              <Decor
                key={i}
                position={[radius - 0.08 + width / 2, (i + 0.5) * height, 0]}
                size={[width, height, depth]}
              />
            )
          })}
        </At>
      ))}
      {arched && (
        <At y={spring}>
          <Decor form="doorHead" of="wall" />
          <Arch radius={radius} depth={depth} />
        </At>
      )}
    </>
  )
}

export function Pillar({ height, width = 1 }: { height: number; width?: number }): ReactElement {
  const slab = (y: number, spread: number, thickness: number): ReactElement => (
    <Solid position={[0, y, 0]} size={[width * spread, thickness, width * spread]} />
  )
  return (
    <>
      {slab(0.18, 1.4, 0.36)}
      {slab(0.46, 1.16, 0.2)}
      <Solid form="shaft" of="wall" position={[0, height / 2, 0]} scale={[width, height / BAY, width]} />
      {slab(height - 0.34, 1.12, 0.2)}
      {slab(height - 0.12, 1.36, 0.24)}
    </>
  )
}

/** The arch between two pillars that are a bay apart, and the wall above it. */
export function ArcadeBay(): ReactElement {
  return (
    <>
      <Decor form="arcadeHead" of="wall" />
      <Arch radius={ARCADE_RADIUS} depth={WALL_THICKNESS + 0.12} />
    </>
  )
}

/** A ribbed barrel vault along Z, which springs from the height of the origin. */
export function Vault({ north, south }: { north: number; south: number }): ReactElement[] {
  return between(north, south).map((z) => (
    <At key={z} z={z}>
      <Decor form="vault" of="wall" />
      <At z={-BAY / 2}>
        <Arch radius={VAULT_RADIUS - 0.3} depth={0.5} />
      </At>
      {SIDES.map((side) => (
        <Course key={side} x={side * (VAULT_RADIUS - 0.1)} y={0} yaw={Math.PI / 2} height={0.26} depth={0.9} />
      ))}
    </At>
  ))
}

/** A row of dressed stones one bay long. */
export function Course({
  height,
  depth,
  ...place
}: {
  height: number
  depth: number
  x?: number
  y: number
  yaw?: number
}): ReactElement {
  return (
    <At {...place}>
      {between(-BAY / 2, BAY / 2, BAY / 3).map((x) => (
        <Decor key={x} position={[x, 0, 0]} size={[BAY / 3, height, depth]} />
      ))}
    </At>
  )
}

export function Ceiling({ x, y, z }: { x: number; y: number; z: number }): ReactElement {
  return <Solid form="wall" of="wall" position={[x, y + WALL_THICKNESS / 2, z]} rotation={[Math.PI / 2, 0, 0]} />
}

/** A platform one bay deep behind the origin, with stairs that come down towards +Z. */
export function Dais({ width, steps }: { width: number; steps: number }): ReactElement {
  const { rise, tread } = STEP
  return (
    <>
      {between(-width / 2, width / 2).map((x) => (
        <Solid key={x} tags={['solid', 'floor']} form="floor" of="floor" position={[x, steps * rise - 0.5, -BAY / 2]} />
      ))}
      {times(steps, (i) =>
        between(-width / 2, width / 2, BAY / (3 + (i % 2))).map((x) => (
          <Solid
            key={x}
            tags={['solid', 'step']}
            position={[x, (steps - i - 0.5) * rise, (i + 0.5) * tread]}
            size={[BAY / (3 + (i % 2)), rise, tread]}
          />
        )),
      )}
    </>
  )
}
