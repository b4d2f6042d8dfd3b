import type { Mesh, Object3D, Quaternion, Vector3 } from 'three'
import { atan2At, sinAt } from '../math/portable.js'
import type { Blend } from '../scene/motion.js'
import { seat } from '../scene/nursery.js'
import type { Channel, Property } from './channels.js'
import type { Track } from './track.js'

/** Above this cosine of half the angle, a straight line between two quaternions is within 1e-5 radians of the arc. */
const NEARLY_PARALLEL = 0.999
/** Numbers for each slot: up to four of the value, and the weight so far. */
const SLOT = 5
const WEIGHT = 4

/** One thing that clips move: a node's position, rotation or scale, or the weight of one morph target. */
export interface Slot {
  readonly node: Object3D
  readonly property: Property
  readonly morph: number
  readonly size: number
  readonly target: Vector3 | Quaternion | number[]
  /** Given a plain array of boxed numbers, three's `fromArray` would make V8 box those of every matrix too. */
  readonly rest: Float64Array
  readonly at: number
  /** Whether a track of the moment moves it. */
  moved: boolean
}

/** A channel, or one morph target's share of it, and the slot that it moves. */
export interface Link {
  readonly channel: Channel
  readonly offset: number
  readonly slot: Slot
}

type RawQuaternion = Record<'_x' | '_y' | '_z' | '_w', number>

/** The value in hand, a second one, and the share of each in their mix. V8 would box numbers passed alone. */
const work = new Float64Array(12)
const OTHER = 4
const SHARE = 8
const OWN_SHARE = 9
/** The sine and the cosine of the angle between two quaternions, and then that angle. */
const ANGLE = 10

function mix(size: number): void {
  work[OWN_SHARE] = 1 - work[SHARE]
  if (size < 4) {
    for (let i = 0; i < size; i++) work[i] = work[i] * work[OWN_SHARE] + work[OTHER + i] * work[SHARE]
    return
  }
  const cos = work[0] * work[4] + work[1] * work[5] + work[2] * work[6] + work[3] * work[7]
  if (Math.abs(cos) < NEARLY_PARALLEL) {
    work[ANGLE] = Math.sqrt((1 - cos) * (1 + cos))
    work[ANGLE + 1] = Math.abs(cos)
    atan2At(work, ANGLE)
    work[OWN_SHARE] *= work[ANGLE]
    work[SHARE] *= work[ANGLE]
    sinAt(work, OWN_SHARE)
    sinAt(work, SHARE)
  }
  const early = work[OWN_SHARE]
  const late = cos < 0 ? -work[SHARE] : work[SHARE]
  const x = work[0] * early + work[4] * late
  const y = work[1] * early + work[5] * late
  const z = work[2] * early + work[6] * late
  const w = work[3] * early + work[7] * late
  const scale = 1 / (Math.sqrt(x * x + y * y + z * z + w * w) || 1)
  work[0] = x * scale
  work[1] = y * scale
  work[2] = z * scale
  work[3] = w * scale
}

/** A quicker way to just what `mix` and `write` make of two keys of a rotation, if they are close. Returns whether they are. */
function turnSlightly(target: RawQuaternion, keys: Float32Array, at: number): boolean {
  const cos =
    keys[at] * keys[at + 4] + keys[at + 1] * keys[at + 5] + keys[at + 2] * keys[at + 6] + keys[at + 3] * keys[at + 7]
  if (cos < NEARLY_PARALLEL) return false
  const late = work[SHARE]
  const early = 1 - late
  const x = keys[at] * early + keys[at + 4] * late
  const y = keys[at + 1] * early + keys[at + 5] * late
  const z = keys[at + 2] * early + keys[at + 6] * late
  const w = keys[at + 3] * early + keys[at + 7] * late
  const scale = 1 / (Math.sqrt(x * x + y * y + z * z + w * w) || 1)
  /* oxlint-disable no-underscore-dangle */
  target._x = x * scale
  target._y = y * scale
  target._z = z * scale
  target._w = w * scale
  /* oxlint-enable no-underscore-dangle */
  return true
}

/** Samples clips and mixes them into nodes, by the rules of three's AnimationMixer. */
export class Mixer {
  /** What its tracks move. */
  readonly slots: Slot[] = []
  /** For each track, what it moves. */
  readonly links: Link[][] = []
  /** Whether each channel that it has been given has found its node. */
  complete = true
  /** Set when something that it moves again has been left at rest in another pose. */
  restChanged = false
  private readonly tracks: Track[] = []
  /** The links of each clip that it has played, which a change of clips keeps. */
  private readonly known = new Map<readonly Channel[], Link[]>()
  private readonly byNode = new Map<Object3D, Slot[]>()
  private readonly sums: number[] = []

  /** The same for the same set of clips. */
  get repertoire(): string {
    let key = ''
    for (const links of this.known.values()) key += Number(this.links.includes(links))
    return key.slice(0, key.lastIndexOf('1') + 1)
  }

  /** Returns how many of the channels found their node. */
  add(track: Track, channels: readonly Channel[], find: (name: string) => Object3D | undefined): number {
    const links = this.known.get(channels) ?? this.link(channels, find)
    for (let i = 0; i < links.length; i++) if (!links[i].slot.moved) this.takeUp(links[i].slot)
    this.tracks.push(track)
    this.links.push(links)
    return links.length
  }

  /** Writes the pose at a moment between the last two ticks. With `eulers`, each node's `rotation` follows, at a price. */
  apply(blend: Blend, eulers: boolean): void {
    const { slots, sums, tracks, links } = this
    if (tracks.length === 1 && tracks[0].weight >= 1 && tracks[0].weightBefore >= 1 && links[0].length === slots.length)
      return this.sample(tracks[0], links[0], blend, true, eulers)
    for (let at = WEIGHT; at < sums.length; at += SLOT) sums[at] = 0
    for (let i = 0; i < tracks.length; i++) this.sample(tracks[i], links[i], blend, false, eulers)
    for (let i = 0; i < slots.length; i++) {
      const slot = slots[i]
      const { at, size, rest } = slot
      const weight = sums[at + WEIGHT]
      for (let k = 0; k < size; k++) work[k] = weight > 0 ? sums[at + k] : rest[k]
      if (weight > 0 && weight < 1) {
        for (let k = 0; k < size; k++) work[OTHER + k] = rest[k]
        work[SHARE] = 1 - weight
        mix(size)
      }
      write(slot, eulers)
    }
  }

  /** Puts back all that it has moved, and drops its tracks. */
  release(): void {
    const { slots } = this
    for (let i = 0; i < slots.length; i++) {
      work.set(slots[i].rest)
      write(slots[i], true)
      slots[i].moved = false
    }
    slots.length = this.tracks.length = this.links.length = 0
  }

  /** A track that is `alone` has nothing to mix with, and is written straight to the nodes. */
  private sample(track: Track, links: Link[], { alpha }: Blend, alone: boolean, eulers: boolean): void {
    const { sums } = this
    const weight = track.weight + (track.weightBefore - track.weight) * (1 - alpha)
    if (weight <= 0) return
    let time = track.time - track.moved * (1 - alpha)
    if (track.loop && track.duration > 0 && (time < 0 || time > track.duration))
      time -= Math.floor(time / track.duration) * track.duration
    let searched: Float32Array | undefined
    let key = 0
    let share = 0
    for (let i = 0; i < links.length; i++) {
      const { channel, offset, slot } = links[i]
      const { times, values, curve } = channel
      const { at, size } = slot
      if (times !== searched) {
        searched = times
        key = 0
        for (let last = times.length - 1; key < last;) {
          const middle = (key + last + 1) >> 1
          if (times[middle] <= time) key = middle
          else last = middle - 1
        }
        share = key + 1 < times.length && time > times[key] ? (time - times[key]) / (times[key + 1] - times[key]) : 0
      }
      const from = key * channel.size + offset
      if (alone && !eulers && size === 4 && share > 0 && !curve && !channel.stepped) {
        work[SHARE] = share
        if (turnSlightly(slot.target as unknown as RawQuaternion, values, from)) continue
      }
      if (curve) {
        const result = curve.evaluate(time)
        for (let k = 0; k < size; k++) work[k] = result[offset + k]
      } else for (let k = 0; k < size; k++) work[k] = values[from + k]
      if (share > 0 && !curve && !channel.stepped) {
        for (let k = 0; k < size; k++) work[OTHER + k] = values[from + channel.size + k]
        work[SHARE] = share
        mix(size)
      }
      if (alone) {
        write(slot, eulers)
        continue
      }
      const total = sums[at + WEIGHT] + weight
      if (total > weight) {
        for (let k = 0; k < size; k++) work[OTHER + k] = sums[at + k]
        work[SHARE] = 1 - weight / total
        mix(size)
      }
      for (let k = 0; k < size; k++) sums[at + k] = work[k]
      sums[at + WEIGHT] = total
    }
  }

  private link(channels: readonly Channel[], find: (name: string) => Object3D | undefined): Link[] {
    const links: Link[] = []
    for (const channel of channels) {
      const node = find(channel.node)
      if (!node) this.complete = false
      else if (channel.property !== 'morphTargetInfluences')
        links.push({ channel, offset: 0, slot: this.slot(node, channel, 0) })
      // A mesh with several materials is loaded as a group of meshes.
      else for (const mesh of 'isMesh' in node ? [node] : node.children) this.linkMorphs(mesh as Mesh, channel, links)
    }
    for (const link of links) {
      seat(link)
      seat(link.slot)
    }
    if (channels.length > 0) this.known.set(channels, links)
    return links
  }

  /** Its value until now is the one that it goes back to. */
  private takeUp(slot: Slot): void {
    const { rest, size } = slot
    read(slot)
    for (let k = 0; k < size; k++) {
      this.restChanged ||= rest[k] !== work[k] && !Number.isNaN(rest[k])
      rest[k] = work[k]
    }
    slot.moved = true
    this.slots.push(slot)
  }

  private linkMorphs(mesh: Mesh, channel: Channel, links: Link[]): void {
    const { morphTargetInfluences: weights = [], morphTargetDictionary: names } = mesh
    const first = channel.morph === undefined ? 0 : (names?.[channel.morph] ?? Number(channel.morph))
    for (let offset = 0; offset < channel.size && weights[first + offset] !== undefined; offset++)
      links.push({ channel, offset, slot: this.slot(mesh, channel, first + offset) })
  }

  private slot(node: Object3D, { property }: Channel, morph: number): Slot {
    const own = this.byNode.get(node) ?? []
    const known = own.find((slot) => slot.property === property && slot.morph === morph)
    if (known) return known
    const target = property === 'morphTargetInfluences' ? (node as Mesh).morphTargetInfluences! : node[property]
    const size = Array.isArray(target) ? 1 : property === 'quaternion' ? 4 : 3
    const rest = new Float64Array(size).fill(NaN)
    const slot = { node, property, morph, size, target, rest, at: this.sums.length, moved: false }
    this.sums.push(NaN, NaN, NaN, NaN, 0)
    this.byNode.set(node, [...own, slot])
    return slot
  }
}

function read({ size, target, morph }: Slot): void {
  if (size === 1) work[0] = (target as number[])[morph]
  else {
    work[0] = (target as Vector3).x
    work[1] = (target as Vector3).y
    work[2] = (target as Vector3).z
  }
  if (size === 4) work[3] = (target as Quaternion).w
}

function write({ size, target, morph }: Slot, eulers: boolean): void {
  if (size === 4) {
    // Through its setters, three would work out the node's Euler angles, which costs more than all the rest.
    const raw = target as unknown as RawQuaternion
    /* oxlint-disable no-underscore-dangle */
    raw._x = work[0]
    raw._y = work[1]
    raw._z = work[2]
    raw._w = work[3]
    /* oxlint-enable no-underscore-dangle */
    if (eulers) (target as Quaternion).copy(target as Quaternion)
  } else if (size === 3) {
    const vector = target as Vector3
    vector.x = work[0]
    vector.y = work[1]
    vector.z = work[2]
  } else (target as number[])[morph] = work[0]
}
