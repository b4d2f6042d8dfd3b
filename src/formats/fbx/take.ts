import { Curve, TICKS_PER_SECOND } from './curve.js'
import type { FbxDocument } from './document.js'
import type { FbxObject } from './object.js'

/** What one layer does to one property: a curve or a fixed value for each component. */
interface Channel {
  readonly parts: (Curve | number | undefined)[]
  readonly weight: number
  readonly adds: boolean
}

/** Frames a second for each `TimeMode`. 0 stands for the default or a custom rate. */
const FRAME_RATES = [0, 120, 100, 60, 50, 48, 30, 30, 29.97, 29.97, 25, 24, 1000, 23.976, 0, 96, 72, 59.94, 119.88]
const AXES = ['d|X', 'd|Y', 'd|Z']

export function frameRate({ settings }: FbxDocument): number {
  const rate = FRAME_RATES[settings.number('TimeMode', 0)] || settings.number('CustomFrameRate', 0)
  return rate >= 1 && rate <= 120 ? rate : 30
}

/** An animation stack: the value of any property at any time on the file's timeline, in seconds. */
export class Take {
  readonly start: number
  readonly end: number
  readonly hasKeys: boolean
  private readonly channels = new Map<FbxObject, Map<string, Channel[]>>()

  constructor(
    readonly stack: FbxObject,
    version: number,
  ) {
    let [first, last] = [Infinity, -Infinity]
    const layers = stack.parts('AnimationLayer').filter((layer) => !layer.number('Mute', 0))
    for (const layer of layers) {
      const base = layer === layers[0]
      const blend = {
        weight: base ? 1 : layer.number('Weight', 100) / 100,
        adds: !base && !layer.number('BlendMode', 0),
      }
      for (const node of layer.parts('AnimationCurveNode')) {
        for (const { object, property } of node.outputs) {
          if (property === '') continue
          const parts = (node.sets(`d|${property}`) || !/^Lcl |Color/.test(property) ? [`d|${property}`] : AXES).map(
            (name) => {
              const source = node.inputs.find((link) => link.property === name || link.property === name.slice(2))
              const curve = source && new Curve(source.object, version)
              if (!curve?.times.length) return node.sets(name) ? node.number(name, 0) : undefined
              first = Math.min(first, curve.times[0])
              last = Math.max(last, curve.times.at(-1)!)
              return curve
            },
          )
          const properties = this.channels.get(object) ?? new Map<string, Channel[]>()
          this.channels.set(
            object,
            properties.set(property, [...(properties.get(property) ?? []), { parts, ...blend }]),
          )
        }
      }
    }
    const [start, end] = ['LocalStart', 'LocalStop'].map(
      (name) => Number(stack.values(name)[0] ?? 0) / TICKS_PER_SECOND,
    )
    const stated = end > start && end >= first && start <= last && Math.abs(start) + Math.abs(end) < 2 ** 28
    this.hasKeys = first <= last
    this.start = stated ? start : first
    this.end = stated ? end : last
  }

  sets(object: FbxObject, property: string): boolean {
    return this.channels.get(object)?.has(property) ?? false
  }

  curves(object: FbxObject, property: string): Curve[] {
    const channels = this.channels.get(object)?.get(property) ?? []
    return channels.flatMap(({ parts }) => parts.filter((part) => part instanceof Curve))
  }

  /** One component of a property, which is `rest` where nothing animates it. */
  value(object: FbxObject, property: string, component: number, time: number, rest: number): number {
    let value = rest
    for (const { parts, weight, adds } of this.channels.get(object)?.get(property) ?? []) {
      const part = parts[component]
      if (part === undefined) continue
      const own = typeof part === 'number' ? part : part.at(time)
      if (!adds) value += (own - value) * weight
      else if (property === 'Lcl Scaling') value *= 1 + (own - 1) * weight
      else value += own * weight
    }
    return value
  }
}

/** The stacks that hold keys. */
export function takesOf({ objects, version }: FbxDocument): Take[] {
  return objects
    .filter(({ kind }) => kind === 'AnimationStack')
    .map((stack) => new Take(stack, version))
    .filter((take) => take.hasKeys)
}
