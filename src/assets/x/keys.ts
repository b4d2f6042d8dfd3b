import { Quaternion, QuaternionKeyframeTrack, VectorKeyframeTrack, type KeyframeTrack } from 'three'
import { KEY_SIZES, type XObject } from '../../formats/x/objects.js'
import { decompose, toMatrix } from './transforms.js'

export const PROPERTIES = ['position', 'quaternion', 'scale'] as const
export type Property = (typeof PROPERTIES)[number]

export interface Key {
  readonly tick: number
  readonly value: readonly number[]
}

/** One frame's keys in one clip, right-handed. */
export type Keys = Record<Property, Key[]>

export function addKeys(keys: Keys, { channel, ticks, values }: XObject<'AnimationKey'>): void {
  const size = KEY_SIZES[channel]
  ticks.forEach((tick, i) => {
    const given = values.subarray(i * size, (i + 1) * size)
    if (channel === 'position') keys.position.push({ tick, value: [given[0], given[1], 0 - given[2]] })
    else if (channel === 'scale') keys.scale.push({ tick, value: [...given] })
    else if (channel === 'rotation') {
      // The file has w first, and the inverse rotation. Inverting negates x, y and z; mirroring Z negates x and y again.
      const value = new Quaternion(given[1], given[2], 0 - given[3], given[0]).normalize().toArray()
      keys.quaternion.push({ tick, value })
    } else {
      const transform = decompose(toMatrix(given))
      for (const property of PROPERTIES) keys[property].push({ tick, value: transform[property].toArray() })
    }
  })
}

/** A track whose times rise strictly. Of keys at one time the last is kept, and of a run of equal keys its two ends. */
export function toTrack(property: Property, keys: readonly Key[], toSeconds: (tick: number) => number): KeyframeTrack {
  const sorted = keys
    .map(({ tick, value }) => ({ time: Math.fround(toSeconds(tick)), value }))
    .sort((a, b) => a.time - b.time)
  const distinct = sorted.filter(({ time }, i) => time !== sorted[i + 1]?.time)
  if (property === 'quaternion') {
    // Not every player of a converted file takes the short way round by itself.
    for (let i = 1; i < distinct.length; i++) {
      const { value } = distinct[i]
      const dot = distinct[i - 1].value.reduce((sum, part, j) => sum + part * value[j], 0)
      if (dot < 0) distinct[i].value = value.map((part) => -part)
    }
  }
  const repeats = (i: number): boolean =>
    i > 0 && i < distinct.length && distinct[i].value.every((part, j) => part === distinct[i - 1].value[j])
  const kept = distinct.filter((_, i) => !repeats(i) || !repeats(i + 1))
  const Track = property === 'quaternion' ? QuaternionKeyframeTrack : VectorKeyframeTrack
  return new Track(
    property,
    kept.map(({ time }) => time),
    kept.flatMap(({ value }) => value),
  )
}
