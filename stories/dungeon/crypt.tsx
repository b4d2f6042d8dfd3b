import type { ReactElement } from 'react'
import { Bones, Candles, Chain, Rubble } from './furniture.js'
import { Arch, ArcadeBay, Pillar } from './masonry.js'
import { At, Decor, Solid } from './pieces.js'
import { BAY, between, grid, OPENING, ROOMS } from './plan.js'
import { Brazier, Firelight } from './torch.js'

const { west, east, north, south } = ROOMS.crypt

/** A sarcophagus along Z. A closed one has a figure lying on it. */
function Tomb({ open }: { open?: boolean }): ReactElement {
  return (
    <>
      <Solid position={[0, 0.1, 0]} size={[1.3, 0.2, 2.4]} />
      <Solid position={[0, 0.5, 0]} size={[1, 0.6, 2.1]} />
      {open ? (
        <>
          <Decor of="iron" position={[0, 0.8, 0]} size={[0.8, 0.01, 1.9]} />
          <Solid position={[0.25, 0.89, -0.3]} rotation={[0, 0.6, 0]} size={[1.2, 0.16, 2.3]} />
        </>
      ) : (
        <>
          <Solid position={[0, 0.88, 0]} size={[1.2, 0.16, 2.3]} />
          <Decor form="skull" position={[0, 1.1, -0.75]} scale={0.3} />
          <Decor position={[0, 1.04, -0.25]} size={[0.56, 0.24, 0.7]} />
          <Decor position={[0, 1.02, 0.5]} size={[0.38, 0.16, 0.85]} />
          <Decor of="gold" position={[0, 1.17, 0.1]} size={[0.06, 0.03, 1.1]} />
          <Decor of="gold" position={[0, 1.175, -0.25]} size={[0.3, 0.04, 0.05]} />
        </>
      )}
    </>
  )
}

/** Low arches over rows of tombs, by blue fire. */
export function Crypt(): ReactElement {
  const rows = between(west + BAY / 2, east - BAY / 2)
  return (
    <>
      {grid(rows, [north, -2, 2, south]).map(([x, z]) => (
        <At key={`${x} ${z}`} x={x} z={z}>
          <Pillar height={OPENING.spring} width={0.7} />
        </At>
      ))}
      {grid(rows, between(north, south)).map(([x, z]) => (
        <At key={`${x} ${z}`} x={x} y={OPENING.spring} z={z} yaw={Math.PI / 2}>
          <ArcadeBay />
        </At>
      ))}
      {grid(between(west, east), [-3.6, 3.6]).map(([x, z], i) => (
        <At key={i} x={x} z={z} yaw={z > 0 ? Math.PI : 0}>
          <Tomb open={i % 3 === 1} />
          <Bones name={`bones ${i}`} count={7} spread={[2.6, 1]} z={1.9} />
        </At>
      ))}
      <At x={-26} yaw={Math.PI / 2}>
        <Tomb />
        <Candles name="vigil" count={12} spread={[1.6, 0.5]} z={1.55} />
        <Firelight position={[0, 0.7, 2]} power={0.25} />
      </At>
      <At x={west + 0.5} y={1.9} yaw={Math.PI / 2}>
        <Arch radius={1.3} depth={0.4} />
      </At>
      <Brazier position={[-31.5, 0, 0]} cold />
      <Rubble name="crypt" count={50} spread={[14, 4]} x={-26} largest={0.15} />
      {grid([-28, -24], [-1.4, 1.6]).map(([x, z], i) => (
        <Chain key={i} position={[x, BAY, z]} length={1.2 + (i % 3) * 0.3} />
      ))}
    </>
  )
}
