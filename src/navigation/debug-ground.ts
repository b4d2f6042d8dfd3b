import { Color, Vector3 } from 'three'
import type { Heap } from '../memory/heap.js'
import { Strokes, Washes } from './debug-ink.js'
import type { Ground, Pen } from './ground.js'

type Place = Readonly<Vector3>
type LineKind = Parameters<Pen['line']>[2]

export const GROUND_COLORS: Readonly<Record<LineKind | 'node' | 'surface', Color>> = {
  open: new Color('#4cc3ee'),
  'one-way': new Color('#ffa63d'),
  closed: new Color('#ff4d5e'),
  link: new Color('#d68cff'),
  border: new Color('#b8f1ff'),
  node: new Color('#c9f4ff'),
  surface: new Color('#27b0e6'),
}

/** In metres. Marks on a short edge are smaller. */
const NODE_RADIUS = 0.14
const MARK = 0.24
const NODE_SIDES = 10
const SURFACE_OPACITY = 0.25
const LINK_PIECES = 12
/** The height of a link's arc, as a share of its length. */
const LINK_RISE = 0.25

const along = new Vector3()
const across = new Vector3()
const middle = new Vector3()
const a = new Vector3()
const b = new Vector3()

/** Draws a graph or a mesh. Each kind of line has a shape of its own as well as a colour. */
export class GroundDrawing implements Pen {
  readonly inks: readonly [surface: Washes, edges: Strokes, marks: Strokes, nodes: Washes]
  private version: number | undefined

  constructor(heap: Heap) {
    this.inks = [
      new Washes(heap, 'surface'),
      new Strokes(heap, 'edges', 1.5),
      new Strokes(heap, 'marks', 2.5),
      new Washes(heap, 'nodes'),
    ]
  }

  draw(ground: Ground): void {
    const { version } = ground
    if (version === this.version) return
    this.version = version
    for (const ink of this.inks) ink.begin()
    ground.outline(this)
    for (const ink of this.inks) ink.end()
  }

  point(at: Place, kind: 'open' | 'closed'): void {
    const color = GROUND_COLORS[kind === 'open' ? 'node' : 'closed']
    const rim = (side: number): void => {
      a.setFromCylindricalCoords(NODE_RADIUS, (side / NODE_SIDES) * 2 * Math.PI, 0)
      this.inks[3].corner(a.add(at), color, 1)
    }
    for (let side = 2; side < NODE_SIDES; side++) {
      rim(0)
      rim(side - 1)
      rim(side)
    }
    if (kind === 'closed') this.cross(at, along.set(MARK, 0, 0), across.set(0, 0, MARK))
  }

  line(from: Place, to: Place, kind: LineKind): void {
    const [, edges, marks] = this.inks
    const color = GROUND_COLORS[kind]
    if (kind === 'link') return this.arc(from, to)
    ;(kind === 'border' ? marks : edges).line(from, to, color)
    if (kind === 'open' || kind === 'border') return
    const size = Math.min(MARK, from.distanceTo(to) / 5)
    along.subVectors(to, from).setLength(size)
    across.set(along.z, 0, -along.x)
    if (across.lengthSq() < 1e-12) across.x = 1
    across.setLength(size)
    middle.lerpVectors(from, to, 0.5)
    if (kind === 'closed') return this.cross(middle, along, across)
    b.addVectors(middle, along)
    for (const side of [-1, 1]) marks.line(a.subVectors(middle, along).addScaledVector(across, side), b, color)
  }

  triangle(first: Place, second: Place, third: Place): void {
    for (const corner of [first, second, third]) this.inks[0].corner(corner, GROUND_COLORS.surface, SURFACE_OPACITY)
  }

  private cross(at: Place, u: Place, v: Place): void {
    for (const side of [-1, 1]) {
      b.copy(u).addScaledVector(v, side)
      this.inks[2].line(a.subVectors(at, b), b.add(at), GROUND_COLORS.closed)
    }
  }

  private arc(from: Place, to: Place): void {
    const rise = from.distanceTo(to) * LINK_RISE
    a.copy(from)
    for (let piece = 1; piece <= LINK_PIECES; piece++) {
      const t = piece / LINK_PIECES
      b.lerpVectors(from, to, t).y += 4 * rise * t * (1 - t)
      this.inks[2].line(a, b, GROUND_COLORS.link)
      a.copy(b)
    }
  }
}
