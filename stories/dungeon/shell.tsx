import type { ReactElement } from 'react'
import { Rubble } from './furniture.js'
import { Ceiling, Course, Opening } from './masonry.js'
import { At, Decor, Solid, times } from './pieces.js'
import { BAY, between, grid, OPENING, ROOMS, WALL_THICKNESS, wallsOf, WINDOW, type Room, type WallBay } from './plan.js'
import { Torch } from './torch.js'

const rooms: [string, Room][] = Object.entries(ROOMS)

/** Each bay of wall once, as high as the taller of the rooms that share it. */
function sharedWalls(): [string, WallBay & { storeys: number }][] {
  const lowestFirst = rooms.map(([, room]) => room).toSorted((a, b) => a.storeys - b.storeys)
  const bays = lowestFirst.flatMap((room) => wallsOf(room).map((bay) => ({ ...bay, storeys: room.storeys })))
  return [...new Map(bays.map((bay) => [`${bay.x} ${bay.z}`, bay]))]
}

function Window(): ReactElement {
  const { sill, top } = WINDOW
  return (
    <>
      <Opening arched={false} />
      <At y={BAY}>
        <Opening />
      </At>
      <Solid form="wall" of="wall" position={[0, sill - BAY / 2, -0.05]} />
      <Decor position={[0, sill, 0]} size={[3.2, 0.25, 1.2]} />
      <Decor
        name="window"
        of="glass"
        position={[0, (sill + top) / 2, -0.1]}
        size={[OPENING.radius * 2, top - sill, 0.05]}
        castShadow={false}
      />
    </>
  )
}

function Wall({ storeys, opening, x, z, yaw }: WallBay & { storeys: number }): ReactElement {
  const pierced = opening === 'window' ? 2 : opening ? 1 : 0
  return (
    <At x={x} z={z} yaw={yaw}>
      {opening === 'doorway' && <Opening />}
      {opening === 'window' && <Window />}
      {times(storeys - pierced, (i) => (
        <Solid key={i} form="wall" of="wall" position={[0, (pierced + i + 0.5) * BAY, 0]} />
      ))}
    </At>
  )
}

/** What is on the inner face of a bay of wall. */
function Lining({ bay: { x, z, yaw, index, opening }, room }: { bay: WallBay; room: Room }): ReactElement {
  const narrow = Math.min(room.east - room.west, room.south - room.north) === BAY
  // In a passage the torches take turns from side to side.
  const lit = narrow ? (index + Number(yaw > 0)) % 2 === 0 : !room.dim || index % 2 === 0
  return (
    <At x={x} z={z} yaw={yaw}>
      <At z={WALL_THICKNESS / 2}>
        {!opening && <Course y={0.22} height={0.44} depth={0.24} />}
        {!opening && lit && <Torch cold={room.cold} />}
        {!opening && <Rubble name={`${x} ${z} ${yaw}`} count={4} spread={[3.4, 0.6]} z={0.4} />}
        {opening !== 'window' && <Course y={BAY - 0.1} height={0.24} depth={0.3} />}
      </At>
    </At>
  )
}

/** The floors, walls, doorways, flat ceilings and wall torches of every room in the plan. */
export function Shell(): ReactElement {
  return (
    <>
      {sharedWalls().map(([key, wall]) => (
        <Wall key={key} {...wall} />
      ))}
      {rooms.map(([name, room]) => (
        <At key={name}>
          {grid(between(room.west, room.east), between(room.north, room.south)).map(([x, z]) => (
            <At key={`${x} ${z}`} x={x} z={z}>
              <Solid tags={['solid', 'floor']} form="floor" of="floor" position={[0, -0.5, 0]} />
              {room.ceiling && <Ceiling x={0} y={room.ceiling} z={0} />}
            </At>
          ))}
          {wallsOf(room).map((bay) => (
            <Lining key={`${bay.x} ${bay.z}`} bay={bay} room={room} />
          ))}
        </At>
      ))}
    </>
  )
}
