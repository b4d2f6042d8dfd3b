import { fields, isAmount, isVector } from '../formats/fields.js'
import { is, type Shaped } from '../formats/shape.js'

export const VIEW = fields({ position: isVector, quaternion: is.numbers(4), fov: is.number })
export const RAIL = fields({ ticks: is.count, ended: is.boolean })
export const TRAIL = fields({ focus: isVector, seenAt: isVector, following: is.boolean })

const orbit = is.object({
  yaw: is.number,
  pitch: is.number,
  feet: isVector,
  pivot: isVector,
  share: is.number,
  following: is.boolean,
})

const savedShot = is.object({
  view: VIEW.shape,
  rail: is.optional(RAIL.shape),
  trail: is.optional(TRAIL.shape),
  orbit: is.optional(orbit),
})

/** Shots go by their identities, or by `home` and `player`. A layer that names none is a still. */
export const savedCameras = is.object({
  home: VIEW.shape,
  shots: is.record(savedShot),
  active: is.list(is.string),
  activated: is.list(is.string),
  layers: is.list(is.object({ shot: is.optional(is.string), view: VIEW.shape, age: is.count, length: isAmount })),
})

export type SavedShot = Shaped<typeof savedShot>
export type SavedCameras = Shaped<typeof savedCameras>
