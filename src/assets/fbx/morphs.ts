import type { FbxObject } from '../../formats/fbx/object.js'
import { textIn, type Numbers } from '../../formats/fbx/record.js'
import type { Take } from '../../formats/fbx/take.js'

/** One shape of a blend shape channel. A channel with in-betweens has several. */
export interface Morph {
  readonly name: string
  readonly channel: FbxObject
  /** The channel's percentages at which the shape starts to show, shows fully and has given way to the next. */
  readonly range: [from: number, full: number, to: number | undefined]
  /** The vertices that it moves, and by how much. */
  readonly points: Numbers
  readonly position: Numbers
  readonly normal: Numbers
}

export const PERCENT = 'DeformPercent'

export function morphsOf(geometry: FbxObject): Morph[] {
  const channels = geometry
    .parts('Deformer', 'BlendShape')
    .flatMap((each) => each.parts('Deformer', 'BlendShapeChannel'))
  return channels.flatMap((channel) => {
    const shapes = channel.parts('Geometry', 'Shape')
    const stated = channel.array('FullWeights')
    const sound = stated.length === shapes.length && stated.every((full, i) => full > (stated[i - 1] ?? 0))
    const fulls = sound ? stated : shapes.map((_, i) => (100 * (i + 1)) / shapes.length)
    // Maya puts the name of the deformer before that of the target.
    const name = channel.name.replace(/^blendShape\d*\./, '')
    return shapes.map((shape, i): Morph => {
      const [points, position, normal] = ['Indexes', 'Vertices', 'Normals'].map((array) => shape.array(array))
      if (position.length !== points.length * 3)
        throw shape.damaged(`has ${position.length} coordinates for ${points.length} vertices`)
      const range: Morph['range'] = [fulls[i - 1] ?? 0, fulls[i], fulls[i + 1]]
      return { name: i === shapes.length - 1 ? name : `${name}_${fulls[i]}`, channel, range, points, position, normal }
    })
  })
}

/** How much of a shape shows, at rest or in a take. */
export function influenceOf({ channel, range: [from, full, to] }: Morph, take?: Take, time = 0): number {
  const rest = channel.number(PERCENT, Number(textIn(channel.record, PERCENT)) || 0)
  const percent = take?.value(channel, PERCENT, 0, time, rest) ?? rest
  if (to !== undefined && percent > full) return Math.max(0, (to - percent) / (to - full))
  return from > 0 && percent < from ? 0 : (percent - from) / (full - from)
}
