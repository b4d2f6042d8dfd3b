import { Box3, Vector3 } from 'three'
import { readSize } from '../../src/render/shapes.js'
import { paintCompass } from './compass.js'
import { GLYPHS, type Glyph } from './glyphs.js'
import { cornersOf, type Spot } from './lens.js'
import { MARKER_RADIUS } from './markers.js'
import { worldPoint, type ShownGraph } from './nav-tool.js'
import type { Pointer } from './pointer.js'
import type { View } from './view.js'

const SELECTED = '#ffa62b'
const DARK = '#141518'
const TWO_WAY = '#6fe0d0'
const ONE_WAY = '#ffd766'
/** Past this many in view, the farther markers are dots. */
const MOST_GLYPHS = 150
const MOST_LABELS = 300

/** Draws the markers, the navigation graph, the selection box and the axes, flat over the game's picture. */
export class Painter {
  private readonly paths = new Map<Glyph, Path2D>()

  constructor(
    private readonly view: View,
    private readonly pointer: Pointer,
    private readonly ink: CanvasRenderingContext2D,
  ) {}

  paint(): void {
    const { view, ink, pointer } = this
    const { canvas } = ink
    const { lens, session } = view
    const ratio = canvas.ownerDocument.defaultView?.devicePixelRatio ?? 1
    const [width, height] = [Math.round(lens.width * ratio), Math.round(lens.height * ratio)]
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
    ink.setTransform(ratio, 0, 0, ratio, 0, 0)
    ink.clearRect(0, 0, lens.width, lens.height)
    if (view.bare) return
    ink.lineCap = ink.lineJoin = 'round'
    const selection = new Set(session.state.selection)
    const navigating = session.state.tool === 'nav'
    if (!navigating) this.markers(selection)
    // An agent's patrol is given by the numbers on the nodes.
    const active = session.node(session.state.selection.at(-1))
    const isAgent = active?.type === 'NavAgent' && session.parentOf(active.id)?.type === 'NavGraph'
    if (navigating || isAgent || selection.has(pointer.nav.element ?? '')) this.graph(pointer.nav.graph)
    if (pointer.box) this.box(...pointer.box)
    paintCompass(ink, lens)
  }

  private markers(selection: ReadonlySet<string>): void {
    const { ink } = this
    const markers = this.view.markers.placed()
    for (const { id, glyph } of markers) this.extent(id, glyph, selection.has(id))
    markers.forEach((marker, i) => {
      const { glyph, id } = marker
      const selected = selection.has(id)
      if (i < markers.length - MOST_GLYPHS) return this.disc(marker, 3, selected ? SELECTED : glyph.color, DARK)
      this.disc(marker, MARKER_RADIUS - 1, `${DARK}c8`, selected ? SELECTED : '#ffffff30', selected ? 2 : 1)
      if (!this.paths.has(glyph)) this.paths.set(glyph, new Path2D(glyph.path))
      ink.translate(marker.x, marker.y)
      Object.assign(ink, { strokeStyle: glyph.color, lineWidth: 1.3 }).stroke(this.paths.get(glyph)!)
      ink.translate(-marker.x, -marker.y)
    })
  }

  /** How far a marked thing reaches: a trigger's box, a link's span, and for the selected, a light's aim and a camera's path. */
  private extent(id: string, glyph: Glyph, selected: boolean): void {
    const volume = glyph === GLYPHS.Trigger || glyph === GLYPHS.NavObstacle
    const pose = volume || selected || glyph === GLYPHS.NavLink ? this.view.poseOf(id) : undefined
    if (!pose) return
    const { type, props } = pose.node
    const color = selected ? glyph.color : `${glyph.color}70`
    if (volume) {
      const { matrix } = pose
      const box = new Box3().setFromCenterAndSize(new Vector3(), readSize((props.size as number | undefined) ?? 1))
      const corners = cornersOf(box).map((corner) => corner.applyMatrix4(matrix))
      for (let i = 0; i < 8; i++)
        for (const bit of [1, 2, 4]) if (!(i & bit)) this.line(corners[i], corners[i | bit], color, 1)
      return
    }
    const aimed = type === 'Light' && ['spot', 'projector', 'sun'].includes(props.type as string)
    const points = [pose.origin, ...pose.pointsOf(aimed ? 'target' : type === 'NavLink' ? 'to' : 'path')]
    for (let i = 1; i < points.length; i++) this.line(points[i - 1], points[i], color, 1)
  }

  private graph(graph: ShownGraph | undefined): void {
    if (!graph) return
    const { ink } = this
    const { lens } = this.view
    const nodes = new Map(graph.nodes.map((node) => [node.id, { ...node, point: worldPoint(graph, node) }]))
    for (const { id, point, reachable } of nodes.values()) {
      for (const to of reachable) {
        const other = nodes.get(to)!
        const both = other.reachable.includes(id)
        const ends = both && to < id ? undefined : this.line(point, other.point, both ? TWO_WAY : ONE_WAY, 2)
        if (ends && !both) this.arrow(...ends)
      }
    }
    const selected = new Set(graph.selected)
    Object.assign(ink, { font: '600 9px Inter, system-ui, sans-serif', textAlign: 'center', textBaseline: 'middle' })
    for (const { id, point } of nodes.values()) {
      const spot = lens.project(point)
      if (!spot || spot.x < 0 || spot.x > lens.width || spot.y < 0 || spot.y > lens.height) continue
      const labelled = nodes.size <= MOST_LABELS || selected.has(id)
      this.disc(spot, labelled ? 9 : 3, selected.has(id) ? SELECTED : TWO_WAY, DARK)
      if (labelled) Object.assign(ink, { fillStyle: DARK }).fillText(String(id), spot.x, spot.y + 0.5)
    }
  }

  private arrow(from: Spot, to: Spot): void {
    const { ink } = this
    ink.save()
    ink.translate((from.x + to.x) / 2, (from.y + to.y) / 2)
    ink.rotate(Math.atan2(to.y - from.y, to.x - from.x))
    Object.assign(ink, { fillStyle: ONE_WAY }).fill(new Path2D('M7 0l-12 -6v12z'))
    ink.restore()
  }

  private line(from: Vector3, to: Vector3, strokeStyle: string, lineWidth: number): [Spot, Spot] | undefined {
    const { ink } = this
    const ends = this.view.lens.projectLine(from, to)
    if (!ends) return undefined
    ink.beginPath()
    for (const { x, y } of ends) ink.lineTo(x, y)
    Object.assign(ink, { strokeStyle, lineWidth }).stroke()
    return ends
  }

  private disc({ x, y }: Spot, radius: number, fillStyle: string, strokeStyle: string, lineWidth = 1): void {
    const ink = Object.assign(this.ink, { fillStyle, strokeStyle, lineWidth })
    ink.beginPath()
    ink.arc(x, y, radius, 0, 2 * Math.PI)
    ink.fill()
    ink.stroke()
  }

  private box(a: Spot, b: Spot): void {
    const ink = Object.assign(this.ink, { fillStyle: '#6cb0ff26', strokeStyle: '#6cb0ff', lineWidth: 1 })
    ink.beginPath()
    ink.rect(a.x + 0.5, a.y + 0.5, b.x - a.x, b.y - a.y)
    ink.fill()
    ink.stroke()
  }
}
