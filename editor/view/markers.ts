import { Vector3, type Object3D } from 'three'
import type { LevelNode } from '../../src/level/tree.js'
import { isShownIn } from '../../src/scene/anchor.js'
import type { Cell } from './cell.js'
import { BROKEN, GLYPHS, GROUP, OWN, type Glyph } from './glyphs.js'
import { apart, type Spot } from './lens.js'
import type { View } from './view.js'

/** In pixels. */
export const MARKER_RADIUS = 11

/** What stands in the view for a node that draws no mesh. */
export interface Marker {
  readonly id: string
  readonly glyph: Glyph
  /** In world space. */
  readonly point: Vector3
}

export interface PlacedMarker extends Marker, Spot {
  readonly distance: number
}

export class Markers {
  /** Whether a game's own component has made any mesh. */
  private drawn = new WeakMap<LevelNode, boolean>()

  constructor(private readonly view: View) {}

  forget(): void {
    this.drawn = new WeakMap()
  }

  list(): Marker[] {
    const { live, engine } = this.view
    const markers: Marker[] = []
    for (const cell of live.notable) {
      const { id } = cell.node
      const space: Object3D | undefined = live.index.spaceOf(id)
      const glyph = space && isShownIn(engine.scene, space) && this.glyphOf(cell)
      const point = glyph && this.pointOf(cell.node)
      if (point) markers.push({ id, glyph, point })
    }
    return markers
  }

  /** Those in view, farthest first. Those at one place, as a torch's light and fire are, stand side by side. */
  placed(): PlacedMarker[] {
    const { lens } = this.view
    const crowds = new Map<string, number>()
    const placed = this.list().flatMap((marker) => {
      const spot = lens.project(marker.point)
      if (!spot || !(spot.x > 0 && spot.x < lens.width && spot.y > 0 && spot.y < lens.height)) return []
      const place = marker.point
        .toArray()
        .map((each) => Math.round(each * 4))
        .join()
      const before = crowds.get(place) ?? 0
      crowds.set(place, before + 1)
      const distance = marker.point.distanceTo(lens.camera.position)
      return [{ ...marker, x: spot.x + before * 2 * MARKER_RADIUS, y: spot.y, distance }]
    })
    return placed.toSorted((a, b) => b.distance - a.distance)
  }

  at(spot: Spot): string | undefined {
    return this.placed().findLast((marker) => apart(marker, spot) <= MARKER_RADIUS)?.id
  }

  private glyphOf({ node, broken }: Cell): Glyph | undefined {
    const { type, props, id } = node
    if (broken) return BROKEN
    if (this.view.live.isOwn(type)) {
      if (!this.drawn.has(node)) this.drawn.set(node, !this.view.boundsOf(id, true).isEmpty())
      return this.drawn.get(node) ? undefined : OWN
    }
    if (type === 'Actor') return (props.shape ?? props.model) ? undefined : GROUP
    if (type === 'Light' && props.type === 'ambient') return undefined
    // Without a place of their own, these belong to their parent or to the whole level.
    if ((type === 'Sound' || type === 'LensFlare') && !props.position && !this.view.session.parentOf(id))
      return undefined
    return Object.hasOwn(GLYPHS, type) ? GLYPHS[type] : undefined
  }

  private pointOf({ id, type, props }: LevelNode): Vector3 | undefined {
    const { engine } = this.view
    if (!type.endsWith('Camera') || typeof props.target !== 'string') return this.view.poseOf(id)?.origin
    const point = engine.find(props.target)?.getWorldPosition(new Vector3()) ?? new Vector3()
    return point.setY(point.y + 2)
  }
}
