import {
  AnimationClip,
  Euler,
  MathUtils,
  Quaternion,
  QuaternionKeyframeTrack,
  Vector3,
  VectorKeyframeTrack,
  type KeyframeTrack,
} from 'three'
import { describe } from '../formats/describe.js'
import { suggest } from '../formats/near-names.js'
import { readPoint } from '../math/point.js'
import { turnFromEuler } from '../math/portable-turns.js'
import { readRotation, readScale, transformFault, type Transform } from '../scene/placement.js'

/** Where a bone is at one moment, in its parent's space. What a key leaves out is interpolated across it. */
export interface ClipKey extends Transform {
  /** Seconds from the start of the clip. */
  time: number
}

export interface ClipOptions {
  /** In seconds. Default the time of the last key. */
  duration?: number
  /** Whether motion slows into each key and out of it. Default false. */
  ease?: boolean
}

const FIELDS = ['time', 'position', 'rotation', 'scale']
/** Straight pieces between two keys that are eased. */
const EASED_STEPS = 16
/** A turn between two keys is cut into pieces of at most this many radians. */
const LONGEST_ARC = Math.PI / 4

type Property = 'position' | 'rotation' | 'scale'

function keyFault(key: ClipKey, previous: ClipKey | undefined): string | undefined {
  if (!(Number.isFinite(key?.time) && key.time >= 0)) return `time ${describe(key?.time)}. Give 0 or more seconds.`
  if (previous && key.time < previous.time) return 'a time before that of the key before it. Put the keys in order.'
  const unknown = Object.keys(key).find((field) => !FIELDS.includes(field))
  return unknown ? `the unknown field "${unknown}". ${suggest(unknown, FIELDS)}` : transformFault(key)
}

/** Gives the value at a share of the way between two keys, and how many pieces the way needs. */
function span(property: Property, from: ClipKey, to: ClipKey): [(share: number) => number[], number] {
  if (property !== 'rotation') {
    const [a, b] = [from, to].map((key) =>
      property === 'scale' ? readScale(key.scale!, new Vector3()) : readPoint(key.position!, new Vector3()),
    )
    return [(share) => a.clone().lerp(b, share).toArray(), 1]
  }
  const [a, b] = [from, to].map((key) => readRotation(key.rotation!, new Euler()))
  const turn = (angles: Euler): Quaternion => turnFromEuler(angles, new Quaternion())
  const widest = Math.max(Math.abs(b.x - a.x), Math.abs(b.y - a.y), Math.abs(b.z - a.z))
  if (widest < Math.PI || a.order !== b.order) return [(share) => turn(a).slerp(turn(b), share).toArray(), 1]
  // The shortest arc from 0 to 2π is no turn at all.
  const angles = (share: number): Vector3 => new Vector3().setFromEuler(a).lerp(new Vector3().setFromEuler(b), share)
  const pieces = Math.min(Math.ceil(widest / LONGEST_ARC), 4096)
  return [(share) => turn(new Euler().setFromVector3(angles(share), a.order)).toArray(), pieces]
}

function createTrack(bone: string, property: Property, keys: ClipKey[], ease: boolean): KeyframeTrack {
  const times = [keys[0].time]
  const values = span(property, keys[0], keys[0])[0](0)
  for (let i = 1; i < keys.length; i++) {
    const [valueAt, pieces] = span(property, keys[i - 1], keys[i])
    const steps = pieces * (ease ? EASED_STEPS : 1)
    for (let step = 1; step <= steps; step++) {
      times.push(MathUtils.lerp(keys[i - 1].time, keys[i].time, step / steps))
      values.push(...valueAt(ease ? MathUtils.smoothstep(step, 0, steps) : step / steps))
    }
  }
  return property === 'rotation'
    ? new QuaternionKeyframeTrack(`${bone}.quaternion`, times, values)
    : new VectorKeyframeTrack(`${bone}.${property}`, times, values)
}

/** Makes a clip from keys written by hand, listed by the name of the bone or other object that they move. */
export function createClip(
  name: string,
  keys: Readonly<Record<string, readonly ClipKey[]>>,
  { duration, ease = false }: ClipOptions = {},
): AnimationClip {
  if (duration !== undefined && !(duration >= 0 && duration < Infinity))
    throw new RangeError(`The clip "${name}" has duration ${describe(duration)}. Give 0 or more seconds.`)
  const tracks = Object.entries(keys).flatMap(([bone, list]) => {
    if (!Array.isArray(list as unknown))
      throw new TypeError(`"${bone}" in the clip "${name}" has ${describe(list)}. Give a list of keys.`)
    list.forEach((key, i) => {
      const fault = keyFault(key, list[i - 1])
      if (fault) throw new TypeError(`Key ${i} of "${bone}" in the clip "${name}" has ${fault}`)
    })
    return (['position', 'rotation', 'scale'] as const).flatMap((property) => {
      const own = list.filter((key) => key[property] !== undefined)
      return own.length > 0 ? createTrack(bone, property, own, ease) : []
    })
  })
  return new AnimationClip(name, duration ?? -1, tracks)
}
