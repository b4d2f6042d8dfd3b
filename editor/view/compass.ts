import { Vector3 } from 'three'
import { apart, type Lens, type Spot } from './lens.js'

export const AXIS_COLORS = ['#f2706d', '#8fd05f', '#64a8ff']
/** In pixels. */
const INSET = 48
const ARM = 30
const KNOB = 8

interface Knob extends Spot {
  readonly axis: number
  readonly sign: number
  readonly depth: number
}

const centreOf = (lens: Lens): Spot => ({ x: lens.width - INSET, y: INSET })

/** Farthest first. */
function knobsOf(lens: Lens): Knob[] {
  const centre = centreOf(lens)
  const knobs = [0, 1, 2].flatMap((axis) =>
    [1, -1].map((sign) => {
      const { x, y, z } = new Vector3().setComponent(axis, sign).transformDirection(lens.camera.matrixWorldInverse)
      return { axis, sign, x: centre.x + ARM * x, y: centre.y - ARM * y, depth: z }
    }),
  )
  return knobs.toSorted((a, b) => a.depth - b.depth)
}

/** The direction that a click on the axes in the corner asks to look from. The nearest end, clicked again, gives the other. */
export function compassAt(lens: Lens, spot: Spot): Vector3 | undefined {
  const knob = knobsOf(lens).findLast((each) => apart(each, spot) <= KNOB + 2)
  if (!knob) return undefined
  // Straight down, the camera would have no heading.
  const from = new Vector3(0, 0, knob.axis === 1 ? 1e-4 : 0)
  return from.setComponent(knob.axis, knob.depth > 0.9999 ? -knob.sign : knob.sign)
}

export function paintCompass(ink: CanvasRenderingContext2D, lens: Lens): void {
  const centre = centreOf(lens)
  const disc = ({ x, y }: Spot, radius: number, color: string): void => {
    ink.beginPath()
    ink.arc(x, y, radius, 0, 2 * Math.PI)
    ink.fillStyle = color
    ink.fill()
  }
  disc(centre, ARM + KNOB + 3, '#14151859')
  Object.assign(ink, { font: '700 10px Inter, system-ui, sans-serif', textAlign: 'center', textBaseline: 'middle' })
  for (const knob of knobsOf(lens)) {
    const color = AXIS_COLORS[knob.axis]
    if (knob.sign < 0) {
      disc(knob, KNOB - 2, `${color}73`)
      continue
    }
    ink.beginPath()
    ink.moveTo(centre.x, centre.y)
    ink.lineTo(knob.x, knob.y)
    Object.assign(ink, { strokeStyle: color, lineWidth: 2 }).stroke()
    disc(knob, KNOB, color)
    ink.fillStyle = '#141518'
    ink.fillText('XYZ'[knob.axis], knob.x, knob.y + 0.5)
  }
}
