import type { Rapier, World } from './rapier.js'

// A snapshot leaves out two things that decide the order of contacts, and so every bit that follows: which part of its
// tree the broad phase tidies next, and where each pair lies in its hash table. Both are copied from Rapier's memory.

/** The one version whose layout is given below. With another, a load is exact only at first. */
const LAID_OUT_FOR = '0.19.2'
/** Places in a broad phase, in 32-bit words: the table's address and its size less one, and the struct's length. */
const TABLE = 12
const MASK = 13
const WORDS = 39
/** The table's size, room, count and seed, then the two counters of the tidying. */
const KEPT = [MASK, 14, 15, 16, 17, 37, 38]
/** Pairs lie below the table's address. From it upwards is a byte for each, and a copy of the first few. */
const PAIR_BYTES = 20
const MIRRORED_BYTES = 8
const VACANT = 0x80
/** Where the count of pairs is in the snapshot of a new world, in bytes. */
const PAIR_COUNT_AT = 160

/** Rapier does not export its memory, but copies into a view of it whatever it is asked to deserialise. */
function memoryOf(rapier: Rapier): ArrayBufferLike | undefined {
  const { prototype } = Uint8Array
  const own = Object.getOwnPropertyDescriptor(prototype, 'set')
  const seen: ArrayBufferLike[] = []
  prototype.set = function (this: Uint8Array) {
    seen.push(this.buffer)
  }
  const pipeline = new rapier.SerializationPipeline()
  try {
    pipeline.deserializeAll(new Uint8Array(1))
  } finally {
    if (own) Object.defineProperty(prototype, 'set', own)
    else Reflect.deleteProperty(prototype, 'set')
    pipeline.free()
  }
  return seen[0]
}

/** A view that is good until Rapier is next called. */
function wordsOf(rapier: Rapier, world: World): Uint32Array {
  const { __wbg_ptr: pointer } = world.broadPhase.raw as unknown as { __wbg_ptr: number }
  // Memory that grew during the first call has left its old buffer empty.
  const memory = [memoryOf(rapier), memoryOf(rapier)].find((buffer) => buffer?.byteLength)
  return new Uint32Array(memory!, pointer, WORDS)
}

function tableOf(words: Uint32Array): Uint8Array {
  const slots = words[MASK] + 1
  if (slots === 1) return new Uint8Array()
  return new Uint8Array(words.buffer, words[TABLE] - slots * PAIR_BYTES, slots * (PAIR_BYTES + 1) + MIRRORED_BYTES)
}

/** A world whose table has that mask. Only Rapier can allocate what it will later free, so it is given pairs to read. */
function worldWithTable(rapier: Rapier, mask: number): World {
  const blank = new rapier.World({ x: 0, y: 0, z: 0 })
  const empty = blank.takeSnapshot()
  blank.free()
  const pairs = mask < 8 ? mask : ((mask + 1) / 8) * 7
  const first = PAIR_COUNT_AT + 8
  const bytes = new Uint8Array(empty.length + pairs * PAIR_BYTES)
  bytes.set(empty.subarray(0, first))
  bytes.set(empty.subarray(first), first + pairs * PAIR_BYTES)
  const view = new DataView(bytes.buffer)
  view.setUint32(PAIR_COUNT_AT, pairs, true)
  for (let i = 0; i < pairs; i++) view.setUint32(first + i * PAIR_BYTES, i, true)
  return rapier.World.restoreSnapshot(bytes)
}

/** What a snapshot leaves out. */
export function readBroadPhase(rapier: Rapier, world: World): Uint8Array {
  if (rapier.version() !== LAID_OUT_FOR) return new Uint8Array()
  const words = wordsOf(rapier, world)
  const table = tableOf(words).slice()
  const end = (words[MASK] + 1) * PAIR_BYTES
  // A vacant slot holds whatever was in memory before.
  for (let slot = 0; slot <= words[MASK] && table.length > 0; slot++) {
    if (table[end + slot] & VACANT) table.fill(0, end - (slot + 1) * PAIR_BYTES, end - slot * PAIR_BYTES)
  }
  const bytes = new Uint8Array(KEPT.length * 4 + table.length)
  new Uint32Array(bytes.buffer, 0, KEPT.length).set(KEPT.map((at) => words[at]))
  bytes.set(table, KEPT.length * 4)
  return bytes
}

/** Gives it to the world that was restored from that snapshot. */
export function writeBroadPhase(rapier: Rapier, world: World, bytes: Uint8Array): void {
  if (rapier.version() !== LAID_OUT_FOR || bytes.length < KEPT.length * 4) return
  const kept = new Uint32Array(bytes.slice(0, KEPT.length * 4).buffer)
  const table = bytes.subarray(KEPT.length * 4)
  if (kept[0] * PAIR_BYTES > table.length) return
  const spare = worldWithTable(rapier, kept[0])
  const theirs = wordsOf(rapier, spare)
  const { __wbg_ptr: pointer } = world.broadPhase.raw as unknown as { __wbg_ptr: number }
  const ours = new Uint32Array(theirs.buffer, pointer, WORDS)
  if (theirs[MASK] === kept[0] && tableOf(theirs).length === table.length) {
    for (let at = TABLE; at < TABLE + 4; at++) [ours[at], theirs[at]] = [theirs[at], ours[at]]
    KEPT.forEach((at, i) => (ours[at] = kept[i]))
    tableOf(ours).set(table)
  }
  spare.free()
}
