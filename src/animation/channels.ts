import { InterpolateDiscrete, InterpolateLinear, type AnimationClip, type Interpolant, type KeyframeTrack } from 'three'

export type Property = 'position' | 'quaternion' | 'scale' | 'morphTargetInfluences'

/** One of a clip's tracks, ready to be sampled. All actors share it. */
export interface Channel {
  /** The name or uuid of what it moves. */
  readonly node: string
  readonly property: Property
  /** The name or number of one morph target, when it does not move them all. */
  readonly morph: string | undefined
  /** Channels with equal times share the array, and one search of it. */
  readonly times: Float32Array
  readonly values: Float32Array
  /** Numbers in a key. */
  readonly size: number
  readonly stepped: boolean
  /** three's own, for splines. */
  readonly curve: Interpolant | null
  /** The least and the greatest of each number. */
  readonly min: Float64Array
  readonly max: Float64Array
}

const TRACK_NAME = /^(?:.*\.bones\[(.+)\]|(.*))\.(position|quaternion|scale|morphTargetInfluences)(?:\[(.+)\])?$/s
/** A spline may overshoot its keys, so its extremes are looked for at this many places between two. */
const CURVE_SAMPLES = 16

function readTrack(track: KeyframeTrack, knownTimes: Float32Array[]): Channel | undefined {
  const [, bone, node, property, morph] = TRACK_NAME.exec(track.name) ?? []
  if (!property || (morph !== undefined && property !== 'morphTargetInfluences')) return undefined
  const mode = track.getInterpolation()
  const stepped = mode === InterpolateDiscrete
  const curve =
    stepped || mode === InterpolateLinear
      ? null
      : (track as KeyframeTrack & { createInterpolant(): Interpolant }).createInterpolant()
  const size = curve?.valueSize ?? track.getValueSize()
  if (property !== 'morphTargetInfluences' && size !== (property === 'quaternion' ? 4 : 3)) return undefined
  let { times } = track
  const min = new Float64Array(size).fill(Infinity)
  const max = min.map(() => -Infinity)
  const note = (values: ArrayLike<number>, at: number): void => {
    for (let i = 0; i < size; i++) {
      min[i] = Math.min(min[i], values[at + i])
      max[i] = Math.max(max[i], values[at + i])
    }
  }
  for (let key = 0; key < times.length; key++) {
    const span = (times[key + 1] ?? times[key]) - times[key]
    if (!curve) note(track.values, key * size)
    else for (let i = 0; i < CURVE_SAMPLES; i++) note(curve.evaluate(times[key] + (span * i) / CURVE_SAMPLES), 0)
  }
  // Exporters key every bone in every way, and most of those keys are all the same.
  if (min.every((least, i) => least === max[i])) times = Float32Array.of(0)
  const known = knownTimes.find((each) => each.length === times.length && each.every((time, i) => time === times[i]))
  if (known) times = known
  else knownTimes.push(times)
  const { values } = track
  return { node: bone ?? node, property: property as Property, morph, times, values, size, stepped, curve, min, max }
}

/** `skip` hears the name of each track that moves something other than a node or a morph target. */
export function readChannels(clip: AnimationClip, skip: (track: string) => void): Channel[] {
  const knownTimes: Float32Array[] = []
  const channels: Channel[] = []
  for (const track of clip.tracks) {
    const channel = track.times.length > 0 && readTrack(track, knownTimes)
    if (channel) channels.push(channel)
    else if (channel === undefined) skip(track.name)
  }
  return channels.toSorted((a, b) => knownTimes.indexOf(a.times) - knownTimes.indexOf(b.times))
}
