import type { Curve } from '../../formats/fbx/curve.js'
import type { Take } from '../../formats/fbx/take.js'

/** Between keys that are frames apart, a curve is sampled at least this often, a second. */
const LEAST_RATE = 30
/** Bounds the samples between two keys that are very far apart. */
const MOST_BETWEEN_KEYS = 1024
/** How long a stepped key takes to jump, in seconds. */
const JUMP = 1e-4
/** A key is dropped if it differs from its neighbours by less. */
const STILL = 1e-7

/** When to sample some curves so that straight lines between the samples follow them. Gives up past `most`. */
export function sampleTimes(curves: Curve[], { start, end }: Take, frameRate: number, most: number): number[] {
  const keys = new Set([start, end])
  const add = (time: number): unknown => time > start && time < end && keys.add(time)
  for (const curve of curves) {
    curve.times.forEach((time, key) => {
      add(time)
      if (key + 1 < curve.times.length && curve.steps(key)) [time + JUMP, curve.times[key + 1] - JUMP].forEach(add)
    })
  }
  const rate = frameRate * Math.ceil(LEAST_RATE / frameRate)
  const times = [start]
  // A track's times are 32-bit, and have to rise.
  const push = (time: number): unknown =>
    Math.fround(time - start) > Math.fround(times.at(-1)! - start) && times.push(time)
  for (const to of Float64Array.from(keys).sort()) {
    const from = times.at(-1)!
    const moves = (curve: Curve): boolean =>
      curve.at(from) !== curve.at((from * 2 + to) / 3) || curve.at(from) !== curve.at(to)
    if ((to - from) * frameRate > 1.5 && curves.some(moves)) {
      const count = Math.min(MOST_BETWEEN_KEYS, Math.round((to - from) * rate))
      for (let i = 1; i < count; i++) push(from + ((to - from) * i) / count)
    }
    push(to)
    if (times.length > most) break
  }
  return times
}

export const differ = (a: number[], b: number[]): boolean => a.some((value, i) => Math.abs(value - b[i]) > STILL)

/** Times and values for a track, without the keys in the middle of a run that stands still. */
export function thinned(times: number[], samples: number[][], start: number): [times: number[], values: number[]] {
  const [kept, values]: number[][] = [[], []]
  let last = samples[0]
  samples.forEach((sample, i) => {
    if (i > 0 && i < samples.length - 1 && !differ(sample, last) && !differ(samples[i + 1], last)) return
    kept.push(times[i] - start)
    for (const value of sample) values.push(value)
    last = sample
  })
  return [kept, values]
}
