import type { ReactElement } from 'react'
import { Barrel, Chain, Chandelier, Crate, Table } from './furniture.js'
import { At, Decor, Solid, times } from './pieces.js'
import { BAY, between, grid, ROOMS } from './plan.js'
import { Firelight } from './torch.js'

const { west, east, north, south } = ROOMS.store

/** From one barrel's axis to the next in a stack, in metres. */
const BARREL = 0.85

function Post(): ReactElement {
  return (
    <>
      <Solid of="wood" position={[0, 1.7, 0]} size={[0.34, 3.4, 0.34]} />
      {[-1, 1].map((side) => (
        <Decor
          key={side}
          of="wood"
          position={[0, 2.95, side * 0.5]}
          rotation={[(side * Math.PI) / 4, 0, 0]}
          size={[0.2, 1.4, 0.2]}
        />
      ))}
    </>
  )
}

/** Barrels on their sides, in a pyramid along Z. */
function Stack({ base }: { base: number }): ReactElement[] {
  return times(base, (row) =>
    times(base - row, (i) => (
      <Barrel key={`${row} ${i}`} lying position={[0, row * BARREL * 0.86, (i - (base - row - 1) / 2) * BARREL]} />
    )),
  ).flat()
}

/** Barrels and crates under a timber ceiling. */
export function StoreRoom(): ReactElement {
  return (
    <>
      {[22, 26].map((x) => (
        <Decor
          key={x}
          of="wood"
          position={[x, 3.55, 8]}
          rotation={[Math.PI / 2, 0, 0]}
          size={[0.4, south - north, 0.4]}
        />
      ))}
      {between(north, south, 1).map((z) => (
        <Decor
          key={z}
          of="wood"
          position={[24, BAY - 0.12, z]}
          rotation={[0, 0, Math.PI / 2]}
          size={[0.24, east - west, 0.2]}
        />
      ))}
      {grid([22, 26], [5.5, 10.5]).map(([x, z]) => (
        <At key={`${x} ${z}`} x={x} z={z}>
          <Post />
        </At>
      ))}
      <At x={28.8} z={6}>
        <Stack base={4} />
      </At>
      <At x={28.8} z={10}>
        <Stack base={3} />
      </At>
      <At x={23} z={12.8} yaw={Math.PI / 2}>
        <Stack base={3} />
      </At>
      {grid([19.2, 20.2, 21.2], [3.1, 4.1]).map(([x, z], i) =>
        times(1 + ((i + 1) % 2), (level) => (
          <Crate key={`${i} ${level}`} position={[x, level * 0.9, z]} yaw={Math.sin(i + level * 2) * 0.12} />
        )),
      )}
      {grid([26.6, 27.6, 28.6], [3.1, 12.9]).map(([x, z], i) => (
        <Barrel key={i} position={[x, 0, z]} yaw={i} />
      ))}
      <Crate position={[22.6, 0, 6.3]} yaw={0.3} size={1} />
      <Crate position={[22.55, 1, 6.3]} yaw={0.8} size={0.6} />
      <Crate position={[25.2, 0, 10.9]} yaw={-0.2} size={1.1} />
      <Crate position={[23.9, 0, 10.2]} yaw={0.5} size={0.7} />
      <Barrel position={[22.2, 0, 9.7]} />
      <At x={25.9} z={8}>
        <Table length={2.2} />
        <Firelight position={[-0.5, 1.7, 0]} power={0.6} />
      </At>
      <Chain position={[26, 3.35, 6.9]} length={1.2} />
      <Chandelier position={[20.6, 2.7, 8]} drop={1.3} />
    </>
  )
}
