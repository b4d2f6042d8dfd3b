import { createRandom } from 'footlight/core'
import { Color, type DataTexture } from 'three'
import { paint } from '../set/paint.js'

const GOLD = new Color(0.85, 0.66, 0.26)
const CRIMSON = new Color(0.58, 0.1, 0.11)
const PANES = [new Color(0.2, 0.4, 0.95), new Color(0.35, 0.62, 1), new Color(0.25, 0.3, 0.8), new Color(0.4, 0.8, 0.9)]

/** A swallow-tailed banner with a sun on it, for a cloth 2.4 times as long as it is wide. */
export function bannerCloth(): DataTexture {
  return paint(256, 1, (u, v, texel) => {
    const x = Math.abs(u - 0.5)
    const y = (v - 0.6) * 2.4
    const fromHem = Math.min(0.5 - x, (v - 0.16 + x * 0.32) * 2, (1 - v) * 2.4)
    const radius = Math.hypot(x, y)
    const ray = 0.2 + 0.14 * Math.abs((((Math.atan2(x, y) * 6) / Math.PI) % 1) - 0.5) * 2
    const sun = radius < 0.12 || (radius > 0.155 && radius < ray)
    const chevron = Math.abs(Math.abs(y + 0.62 + x * 0.64) - 0.06) < 0.022 && fromHem > 0.05
    texel.color.copy(sun || chevron || (fromHem > 0.05 && fromHem < 0.085) ? GOLD : CRIMSON)
    texel.alpha = fromHem > 0 ? 1 : 0
  }).map
}

/** Leaded diamonds under a rose, for a window about twice as tall as it is wide. */
export function stainedGlass(seed: number | string): DataTexture {
  const random = createRandom(seed, 'glass')
  const picks = Array.from({ length: 97 }, random)
  const fromLead = (value: number): number => Math.abs(value - Math.round(value))
  return paint(256, 1, (u, v, texel) => {
    const x = u - 0.5
    const y = (v - 0.76) * 2.08
    const radius = Math.hypot(x, y)
    const inRose = radius < 0.42
    const a = inRose ? radius / 0.14 : x * 6 + y * 4 + 20
    const b = inRose ? (Math.atan2(x, y) * 6) / Math.PI + 6 + Math.floor(a) / 2 : y * 4 - x * 6 + 20
    const pick = picks[(Math.floor(a) * 13 + Math.floor(b)) % picks.length]
    if (inRose) texel.color.copy(a < 1 ? GOLD : a < 2 ? CRIMSON : Math.floor(b) % 2 ? GOLD : PANES[1])
    else texel.color.copy(pick > 0.93 ? GOLD : PANES[Math.floor(pick * PANES.length)])
    const lead = Math.min(fromLead(a), fromLead(b)) < 0.07 || Math.abs(radius - 0.44) < 0.025
    texel.color.multiplyScalar(lead || (y < -0.44 && Math.abs(Math.abs(x) - 0.167) < 0.018) ? 0.06 : 0.85 + pick * 0.3)
  }).map
}
