import { createRandom } from 'footlight/core'
import { DefaultLoadingManager } from 'three'

export const SIDE = 10
/** The width of a level, in metres. */
export const TILE = 48
const ACTORS = 500
const ROAD = 2.4
const LEAVES = [
  ['#3f7a34', '#5a9440', '#7fae4a'],
  ['#c9622a', '#e09a32', '#a8402a'],
  ['#2c5e46', '#3d7a55', '#5a9440'],
  ['#e8a3b8', '#f3c6d2', '#7fae4a'],
]
const GRASS = ['#6b9a45', '#8f9a45', '#57874a', '#77a04c']
const WALLS = ['#efe3c8', '#e2c79a', '#d9d2c4']
const ROOFS = ['#a8452f', '#7a3b30', '#4d5a70']
const FLOWERS = ['#f4e27a', '#ffffff', '#d9534f', '#9a7fd9']

type Triple = readonly [number, number, number]

const text = (numbers: Triple): string => numbers.map((number) => number.toFixed(2)).join(' ')

/** One level: a crossroads, with a hamlet or a wood on each of its four corners. */
function level(column: number, row: number): string {
  const random = createRandom(1, `${column} ${row}`)
  const between = (low: number, high: number): number => low + random() * (high - low)
  const pick = (list: readonly string[]): string => list[Math.floor(random() * list.length)]
  const region = (Math.floor((column + 1) / 2) + row) % LEAVES.length
  const lines: string[] = []
  const box = (position: Triple, size: Triple, color: string, more = ''): void =>
    void lines.push(
      `<Actor static="true" shape="box" position="${text(position)}" size="${text(size)}" material.color="${color}" ${more}/>`,
    )
  const SOLID = 'body="box"'
  const FLAT = 'castShadow="false"'

  const tree = (x: number, z: number): void => {
    const height = between(1.6, 3.2)
    const width = between(2, 3.4)
    box([x, height / 2, z], [0.4, height, 0.4], '#5b4030', SOLID)
    for (let tier = 0; tier < 3; tier++) {
      const across = width * (1 - tier * 0.28)
      const turn = `rotation="0 ${Math.round(between(0, 90))} 0"`
      box([x, height + tier * 0.95, z], [across, 1.1, across], pick(LEAVES[region]), turn)
    }
  }
  const house = (x: number, z: number, height: number): void => {
    const wall = pick(WALLS)
    const roof = pick(ROOFS)
    box([x, height / 2, z], [4, height, 5], wall, SOLID)
    box([x, height, z], [2.8, 2.8, 4.96], wall, 'rotation="0 0 45"')
    for (const side of [-1, 1]) {
      box([x + side * 1.2, height + 0.92, z], [3.6, 0.2, 5.6], roof, `rotation="0 0 ${-side * 45}"`)
      for (let y = 1.7; y < height; y += 2.2) {
        box([x + side, y, z], [0.6, 0.9, 5.06], '#38465a', FLAT)
        box([x, y, z + side * 1.2], [4.06, 0.9, 0.6], '#38465a', FLAT)
      }
    }
    box([x + 0.9, height + 1.7, z + 1.4], [0.6, 1.6, 0.6], '#8a8175')
  }

  box([0, -0.5, 0], [TILE, 1, TILE], GRASS[region], `name="ground" ${SOLID} ${FLAT}`)
  box([0, 0, 0], [ROAD * 2, 0.06, TILE], '#c9b48a', FLAT)
  box([0, 0, 0], [TILE, 0.06, ROAD * 2], '#c9b48a', FLAT)
  const corner = (): Triple => [Math.sign(random() - 0.5), 0, Math.sign(random() - 0.5)]
  for (const east of [-1, 1]) {
    for (const south of [-1, 1]) {
      const hamlet = random() < 0.45
      for (let plot = 0; plot < 9; plot++) {
        const x = east * (6.5 + (plot % 3) * 7)
        const z = south * (6.5 + Math.floor(plot / 3) * 7)
        if (hamlet && random() < 0.6) house(x, z, random() < 0.1 ? 9 : between(2.8, 5))
        else for (let i = 0; i < 2; i++) tree(x + between(-2.5, 2.5), z + between(-2.5, 2.5))
      }
    }
  }
  for (let i = 0; i < 3; i++) {
    const place = text([1.6, 0.45 + i * 0.82, 5 + i * 0.1])
    lines.push(
      `<Actor name="crate-${i}" shape="box" size="0.8" position="${place}" body="box" material.color="#b9823f"/>`,
    )
  }
  while (lines.length < ACTORS) {
    const [east, , south] = corner()
    const [x, z] = [between(ROAD + 0.2, ROAD + 1.4), between(ROAD + 0.2, TILE / 2)]
    const place: Triple = random() < 0.5 ? [east * x, 0.15, south * z] : [east * z, 0.15, south * x]
    box(place, [0.22, between(0.2, 0.5), 0.22], pick(FLOWERS), FLAT)
  }
  return `<level>\n${lines.join('\n')}\n</level>`
}

function world(loadWithin: number, unloadBeyond: number): string {
  const levels = Array.from({ length: SIDE * SIDE }, (_, i) => {
    const [column, row] = [i % SIDE, Math.floor(i / SIDE)]
    const position = text([column * TILE, 0, row * TILE])
    return `<level name="${'ABCDEFGHIJ'[column]}${row + 1}" src="level-${column}-${row}.xml" position="${position}" loadWithin="${loadWithin}" unloadBeyond="${unloadBeyond}"/>`
  })
  return `<world>\n${levels.join('\n')}\n</world>`
}

export const worldUrl = (loadWithin: number, unloadBeyond: number): string =>
  `/shire/world-${loadWithin}-${unloadBeyond}.xml`

/** Makes each file when it is asked for, in place of a server with 7 MB of them. Returns what undoes that. */
export function serveShire(): () => void {
  const made = new Map<string, string>()
  DefaultLoadingManager.setURLModifier((url) => {
    const [, kind, a, b] = /shire\/(world|level)-(\d+)-(\d+)\.xml$/.exec(url) ?? []
    if (!kind) return url
    if (!made.has(url)) made.set(url, URL.createObjectURL(new Blob([(kind === 'world' ? world : level)(+a, +b)])))
    return made.get(url)!
  })
  return () => {
    DefaultLoadingManager.setURLModifier(undefined)
    for (const url of made.values()) URL.revokeObjectURL(url)
  }
}
