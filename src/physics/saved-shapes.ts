import { is, type Shaped } from '../contracts/saved.js'

const vector = is.numbers(3)
const quaternion = is.numbers(4)
const matrix = is.numbers(16)

/** Something that the game has asked of a body. It is data, so that one which is waiting for its body can be saved. */
const bodyCall = is.object({
  /** A teleport, which also brings it to rest. */
  position: is.optional(vector),
  quaternion: is.optional(quaternion),
  velocity: is.optional(vector),
  angularVelocity: is.optional(vector),
  impulse: is.optional(vector),
  point: is.optional(vector),
  sleeping: is.optional(is.boolean),
})

/** For each copy, or `0` for an actor, the calls that bring a new body to the state of the saved one. */
export const savedBodies = is.record(is.list(bodyCall))

export const savedPlainBody = is.object({
  position: vector,
  quaternion,
  velocity: vector,
  angularVelocity: vector,
  sleeping: is.boolean,
})

/** An actor, or a copy, that has a body. */
const solid = is.object({
  id: is.optional(is.string),
  copy: is.optional(is.count),
  /** Of an actor that has been removed, and so has no identity. */
  name: is.optional(is.string),
  tags: is.optional(is.list(is.string)),
})
/** A collider: its body's identity, and its number in that body. */
const collider = is.object({ body: is.string, index: is.count })

export const savedInside = is.list(solid)

/** Where a joint's held end was, in the space of its other end, when it was made. */
export const savedJoint = is.object({ anchor: vector, quaternion })

export const savedHold = is.object({
  body: solid,
  radius: is.number,
  quaternion,
  gravityScale: is.number,
  continuous: is.boolean,
  lookAhead: is.number,
  hiddenFor: is.number,
})

const savedWalk = is.object({
  feet: vector,
  wish: vector,
  velocity: vector,
  drift: vector,
  lastCarry: vector,
  skid: vector,
  height: is.number,
  sag: is.number,
  wantsToCrouch: is.boolean,
  grounded: is.boolean,
  lifting: is.boolean,
  launched: is.boolean,
  blockedFor: is.count,
  sinceGround: is.nullable(is.number),
  sinceJumpAsked: is.nullable(is.number),
  ground: is.optional(is.object({ collider, local: vector, world: vector })),
})

const savedCharacter = is.object({
  walk: savedWalk,
  started: is.boolean,
  jumped: is.boolean,
  /** The position that it last gave its object, and the one that the object has. */
  written: is.nullable(vector),
  position: vector,
  /** The radius and height of its colliders. */
  size: is.numbers(2),
  touched: is.list(is.object({ collider, tick: is.count })),
})

const savedPusher = is.object({
  sent: vector,
  size: is.numbers(2),
  snapped: is.boolean,
  pressed: is.number,
  yielding: is.boolean,
})

const savedContact = is.object({
  collider,
  other: collider,
  surfaces: is.list(is.object({ normal: vector, tick: is.count })),
  /** Whether it is read again after every step. */
  followed: is.boolean,
})

/** What every release reads of one `<Physics>`, beside what is kept with its actors. */
export const savedWorld = is.object({
  groups: is.list(is.string),
  characters: is.record(savedCharacter),
  pushers: is.record(savedPusher),
  contacts: is.list(savedContact),
  /** An `exactWorld`, if this build wrote it. */
  exact: is.anything,
})

/** What going on bit for bit needs as well. Any change here, or in what a tick reads of it, raises `EXACT_VERSION`. */
export const exactWorld = is.object({
  snapshot: is.object({ bytes: is.count, checksum: is.number, data: is.string, rest: is.count }),
  /** Each body's handle, then those of its colliders. */
  handles: is.record(is.list(is.number)),
  rigs: is.list(
    is.object({
      id: is.string,
      started: is.boolean,
      /** What has changed since the bodies were last brought up to date. */
      stale: is.optional(
        is.object({ all: is.boolean, copies: is.list(is.count), jumped: is.boolean, shape: is.boolean }),
      ),
      frame: is.optional(matrix),
      bodies: is.record(is.object({ given: is.optional(is.numbers(7)), stretch: is.optional(matrix) })),
    }),
  ),
  members: is.list(is.string),
  characters: is.list(is.string),
  /** Where each trigger was last placed. */
  triggers: is.record(is.object({ matrix, scale: is.nullable(vector) })),
  fresh: is.list(collider),
  stopped: is.list(is.string),
  busyFor: is.number,
  gravity: is.nullable(vector),
})

export const EXACT_VERSION = 1

export type BodyCall = Shaped<typeof bodyCall>
export type SavedSolid = Shaped<typeof solid>
export type SavedCollider = Shaped<typeof collider>
export type SavedJoint = Shaped<typeof savedJoint>
export type SavedHold = Shaped<typeof savedHold>
export type SavedWalk = Shaped<typeof savedWalk>
export type SavedCharacter = Shaped<typeof savedCharacter>
export type SavedPusher = Shaped<typeof savedPusher>
export type SavedContact = Shaped<typeof savedContact>
export type SavedWorld = Shaped<typeof savedWorld>
export type ExactWorld = Shaped<typeof exactWorld>
export type ExactRig = ExactWorld['rigs'][number]
