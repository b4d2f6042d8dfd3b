import { Color, Vector3 } from 'three'
import type { Heap } from '../memory/heap.js'
import type { NavAgentObject } from './agent.js'
import { Strokes, Washes } from './debug-ink.js'

export const AGENT_COLORS: Readonly<Record<'path' | 'unseen' | 'seen', Color>> = {
  path: new Color('#8dff7a'),
  unseen: new Color('#ffe36b'),
  seen: new Color('#ff4d3d'),
}

/** In metres. Sight of a longer range is drawn this long. */
const LONGEST_CONE = 1000
const GOAL_RADIUS = 0.32
/** The angle of one straight piece of a cone's rim, in radians. */
const CONE_STEP = Math.PI / 32
const GOAL_SIDES = 16
const CONE_OPACITY = { apex: 0.4, rim: 0.08 }

const feet = new Vector3()
const a = new Vector3()
const b = new Vector3()

/** Draws each agent's way ahead, and the sight of those that chase something. */
export class AgentsDrawing {
  readonly inks: readonly [cones: Washes, rims: Strokes, paths: Strokes]
  private readonly last = new Vector3()

  constructor(heap: Heap) {
    this.inks = [new Washes(heap, 'cones'), new Strokes(heap, 'rims', 1), new Strokes(heap, 'paths', 3.5)]
  }

  draw(agents: readonly NavAgentObject[]): void {
    const { inks } = this
    for (let i = 0; i < inks.length; i++) inks[i].begin()
    for (let i = 0; i < agents.length; i++) {
      // The pose that is drawn, which lies between two ticks.
      feet.setFromMatrixPosition(agents[i].matrixWorld)
      this.drawPath(agents[i])
      if (agents[i].eyes.wanted && agents[i].eyes.needsSight) this.drawCone(agents[i])
    }
    for (let i = 0; i < inks.length; i++) inks[i].end()
  }

  private readonly visit = (corner: Readonly<Vector3>): void => {
    this.inks[2].line(this.last, corner, AGENT_COLORS.path)
    this.last.copy(corner)
  }

  private drawPath({ walker }: NavAgentObject): void {
    const last = this.last.copy(feet)
    walker?.trace(this.visit)
    if (last.equals(feet)) return
    a.copy(last).z += GOAL_RADIUS
    for (let side = 1; side <= GOAL_SIDES; side++) {
      b.setFromCylindricalCoords(GOAL_RADIUS, (side / GOAL_SIDES) * 2 * Math.PI, 0).add(last)
      this.inks[2].line(a, b, AGENT_COLORS.path)
      a.copy(b)
    }
  }

  private drawCone({ eyes, matrixWorld }: NavAgentObject): void {
    const cones = this.inks[0]
    const rims = this.inks[1]
    const color = eyes.seen ? AGENT_COLORS.seen : AGENT_COLORS.unseen
    const range = Math.min(eyes.range, LONGEST_CONE)
    const viewAngle = Math.min(eyes.viewAngle, 2 * Math.PI)
    const first = Math.atan2(matrixWorld.elements[8], matrixWorld.elements[10]) - viewAngle / 2
    const pieces = Math.ceil(viewAngle / CONE_STEP)
    const hasSides = viewAngle < 2 * Math.PI - 0.01
    a.setFromCylindricalCoords(range, first, 0).add(feet)
    if (hasSides) rims.line(feet, a, color)
    for (let piece = 1; piece <= pieces; piece++) {
      b.setFromCylindricalCoords(range, first + (viewAngle * piece) / pieces, 0).add(feet)
      cones.corner(feet, color, CONE_OPACITY.apex)
      cones.corner(a, color, CONE_OPACITY.rim)
      cones.corner(b, color, CONE_OPACITY.rim)
      rims.line(a, b, color)
      a.copy(b)
    }
    if (hasSides) rims.line(a, feet, color)
    if (eyes.seen) rims.line(feet, eyes.place, color)
  }
}
