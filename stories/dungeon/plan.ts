/** The floor plan, in metres. +X is east and +Z is south. Rooms are whole bays, whose centres are multiples of `BAY`. */
export const BAY = 4
export const WALL_THICKNESS = 0.8

export type Spot = [x: number, z: number]
export type Triple = [x: number, y: number, z: number]

export interface Room {
  west: number
  east: number
  north: number
  south: number
  /** The height of the walls, in bays. */
  storeys: number
  /** The height of a flat ceiling, for a room that does not build its own. */
  ceiling?: number
  /** Whether only every other bay has a torch. */
  dim?: boolean
  /** Whether its torches burn blue. */
  cold?: boolean
}

export const ROOMS = {
  hall: { west: -10, east: 10, north: -14, south: 14, storeys: 3 },
  porch: { west: -2, east: 2, north: 14, south: 22, storeys: 1, ceiling: 4 },
  cryptPassage: { west: -18, east: -10, north: -2, south: 2, storeys: 1, ceiling: 4 },
  crypt: { west: -34, east: -18, north: -6, south: 6, storeys: 1, ceiling: 4, cold: true },
  storePassage: { west: 10, east: 18, north: 6, south: 10, storeys: 1, ceiling: 4 },
  store: { west: 18, east: 30, north: 2, south: 14, storeys: 1, ceiling: 4 },
  backPassage: { west: 22, east: 26, north: -6, south: 2, storeys: 1, ceiling: 4 },
  shrinePassage: { west: 10, east: 18, north: -10, south: -6, storeys: 1, ceiling: 4 },
  shrine: { west: 18, east: 30, north: -22, south: -6, storeys: 3, dim: true },
} satisfies Record<string, Room>

export type RoomName = keyof typeof ROOMS

/** The centres of the wall bays that have an arched doorway. */
export const DOORWAYS: Spot[] = [
  [0, 14],
  [-10, 0],
  [-18, 0],
  [10, 8],
  [18, 8],
  [24, 2],
  [24, -6],
  [10, -8],
  [18, -8],
]

/** Half the width of a doorway or of the window, and the height at which a doorway's arch starts. */
export const OPENING = { radius: 1.2, spring: 2.2 }

/** The tall window in the hall's north wall. */
export const WINDOW = { at: [0, -14] as Spot, sill: 2.4, top: BAY + OPENING.spring + OPENING.radius }

/** A loop through the hall, the store room and the shrine that is clear of furniture. */
export const PATROL: Spot[] = [
  [0, 8],
  [24, 8],
  [24, -8],
  [0, -8],
]

/** Where a visit can start: the feet, and the heading in radians. */
export const VIEWS = {
  hall: { position: [0.9, 0, 8.4], yaw: 0.12, pitch: 0.13 },
  crypt: { position: [-19.4, 0, 0.8], yaw: 1.36, pitch: -0.03 },
  store: { position: [20.2, 0, 8.2], yaw: -1.48, pitch: -0.03 },
  shrine: { position: [25, 0, -9.5], yaw: 0.12, pitch: 0.14 },
} satisfies Record<string, { position: Triple; yaw: number; pitch: number }>

export function roomAt(x: number, z: number): RoomName | undefined {
  return (Object.keys(ROOMS) as RoomName[]).find((name) => {
    const { west, east, north, south } = ROOMS[name]
    return x >= west && x < east && z >= north && z < south
  })
}

/** The centres of the parts, each `step` long, between two edges. */
export function between(from: number, to: number, step = BAY): number[] {
  return Array.from({ length: Math.round((to - from) / step) }, (_, i) => from + (i + 0.5) * step)
}

export function grid(xs: number[], zs: number[]): Spot[] {
  return xs.flatMap((x) => zs.map((z): Spot => [x, z]))
}

/** One bay of a room's wall. Turned by `yaw`, its +Z points into the room. */
export interface WallBay {
  x: number
  z: number
  yaw: number
  /** Its place along its side of the room. */
  index: number
  opening?: 'doorway' | 'window'
}

export function wallsOf({ west, east, north, south }: Room): WallBay[] {
  const side = (spots: Spot[], yaw: number): WallBay[] =>
    spots.map(([x, z], index) => {
      const here = (spot: Spot): boolean => spot[0] === x && spot[1] === z
      return { x, z, yaw, index, opening: DOORWAYS.some(here) ? 'doorway' : here(WINDOW.at) ? 'window' : undefined }
    })
  return [
    ...side(grid(between(west, east), [north]), 0),
    ...side(grid(between(west, east), [south]), Math.PI),
    ...side(grid([west], between(north, south)), Math.PI / 2),
    ...side(grid([east], between(north, south)), -Math.PI / 2),
  ]
}
