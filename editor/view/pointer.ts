import type { Vector3 } from 'three'
import type { LevelNode } from '../../src/level/tree.js'
import { compassAt } from './compass.js'
import { apart, cornersOf, type Spot } from './lens.js'
import { NavTool } from './nav-tool.js'
import type { Drag, Press } from './press.js'
import type { View } from './view.js'

/** A press that moves farther than this is a drag, in pixels. */
const SLOP = 4

/** What the main button does in the view: it selects, or works the nav tool. */
export class Pointer {
  readonly nav: NavTool
  /** The corners of the box that is being dragged. */
  box: [Spot, Spot] | undefined
  private press: Press | undefined
  private drag: Drag | undefined

  constructor(private readonly view: View) {
    this.nav = new NavTool(view)
  }

  private get navigating(): boolean {
    return this.view.session.state.tool === 'nav'
  }

  down(press: Press): void {
    this.cancel()
    this.press = press
  }

  /** A finger that moves is the camera's, so `drags` is false for it. */
  move(spot: Spot, drags = true): void {
    const { press } = this
    if (!press || (!this.drag && apart(press, spot) <= SLOP)) return
    if (!drags) return void this.cancel()
    this.drag ??= (this.navigating ? this.nav.drag(press) : undefined) ?? this.boxFrom(press)
    this.drag.move(spot)
  }

  up(): void {
    const { press, drag } = this
    this.press = this.drag = undefined
    if (drag) drag.end()
    else if (press) this.click(press)
  }

  /** Returns whether there was a drag to cancel. */
  cancel(): boolean {
    const { drag } = this
    this.press = this.drag = undefined
    drag?.cancel()
    return !!drag
  }

  private click(press: Press): void {
    const { session, lens, markers, live, bare, pacing } = this.view
    const from = bare ? undefined : compassAt(lens, press)
    if (from) return (lens.look(from), pacing.invalidate())
    this.view.settle()
    if (this.navigating) return void this.nav.click(press)
    const mesh = lens.hit(press)
    const id = (bare ? undefined : markers.at(press)) ?? (mesh ? this.wholeOf(live.index.idOf(mesh.actor)) : undefined)
    session.select(id === undefined ? [] : [id], press.shift || press.command ? 'toggle' : 'replace')
  }

  /** A part with no name, such as a crate's batten, stands for the thing that it is on until that is selected. */
  private wholeOf(id: string | undefined): string | undefined {
    const { session } = this.view
    const parent = id === undefined || session.node(id)?.props.name ? undefined : session.parentOf(id)
    const isThing = parent?.props.name && (parent.props.shape || parent.props.model || parent.type === 'Emitter')
    return (isThing || parent?.type === 'NavAgent') && !session.state.selection.includes(parent.id) ? parent.id : id
  }

  private boxFrom(press: Press): Drag {
    const { pacing } = this.view
    const show = (box?: [Spot, Spot]): void => {
      this.box = box
      pacing.invalidate()
    }
    return {
      move: (spot) => show([press, spot]),
      cancel: () => show(),
      end: () => {
        this.selectWithin(this.box!, !!(press.shift || press.command))
        show()
      },
    }
  }

  /** Only what is wholly inside, or else each box would take the floor. */
  private selectWithin([a, b]: [Spot, Spot], add: boolean): void {
    const { view } = this
    const inside = (spot: Spot | undefined): boolean =>
      !!spot && (spot.x - a.x) * (spot.x - b.x) <= 0 && (spot.y - a.y) * (spot.y - b.y) <= 0
    const holds = (point: Vector3): boolean => inside(view.lens.project(point))
    view.settle()
    if (this.navigating) return this.nav.selectWithin(holds, add)
    const marked = new Set(
      view.markers
        .placed()
        .filter(inside)
        .map(({ id }) => id),
    )
    const taken: string[] = []
    // Parts are left to their whole, or a position typed for the selection would move them twice.
    const visit = ({ id, children }: LevelNode): boolean => {
      const first = taken.length
      const bounds = view.boundsOf(id, true)
      const isHeld = bounds.isEmpty() || cornersOf(bounds).every(holds)
      const isWhole = !children.map(visit).includes(false) && isHeld
      const isSeen = marked.has(id) || !bounds.isEmpty()
      if (isWhole && isSeen) taken.splice(first, Infinity, id)
      return isWhole
    }
    view.session.state.tree.nodes.forEach(visit)
    view.session.select(taken, add ? 'add' : 'replace')
  }
}
