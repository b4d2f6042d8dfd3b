import type { XmlElement } from '../../formats/xml/parse-xml.js'
import { scanTag } from '../../formats/xml/tag.js'
import { DEGREE } from '../xml/values.js'
import { fitsCopy, type SceneryProps } from './scenery-kinds.js'

const POSE_KEYS = ['position', 'rotation', 'scale', 'size'] as const
type PoseKey = (typeof POSE_KEYS)[number]

const [SPACE, QUOTE, APOSTROPHE, MINUS, POINT, ZERO] = [' ', '"', "'", '-', '.', '0'].map((mark) => mark.charCodeAt(0))
/** A decimal of up to this many digits is one exact integer over another, which rounds as `Number` does. */
const EXACT_DIGITS = 15

/** Reads a plain decimal into a list. Returns where it ends, or -1. */
function readDecimal(text: string, from: number, list: number[], index: number): number {
  const negative = text.charCodeAt(from) === MINUS
  let at = negative ? from + 1 : from
  let digits = 0
  let whole = 0
  let divisor = 0
  for (; ; at++) {
    const digit = text.charCodeAt(at) - ZERO
    if (digit >= 0 && digit <= 9) {
      digits++
      whole = whole * 10 + digit
      divisor *= 10
    } else if (digit === POINT - ZERO && divisor === 0) divisor = 1
    else break
  }
  list[index] = digits > EXACT_DIGITS ? Number(text.slice(from, at)) : (negative ? -whole : whole) / (divisor || 1)
  return digits > 0 && Number.isFinite(list[index]) ? at : -1
}

/** Reads an attribute's value as its prop has it, if it is plain decimals with one space between. Returns where it ends, or -1. */
function readTriple(text: string, from: number, key: PoseKey, list: number[]): number {
  let at = readDecimal(text, from, list, 0)
  if (at >= 0 && text.charCodeAt(at) !== SPACE && (key === 'scale' || key === 'size')) list.fill(list[0] + 0)
  else {
    for (let i = 1; i < 3; i++) at = at >= 0 && text.charCodeAt(at) === SPACE ? readDecimal(text, at + 1, list, i) : -1
  }
  if (key === 'rotation') for (let i = 0; i < 3; i++) list[i] *= DEGREE
  return key === 'size' && (list[0] < 0 || list[1] < 0 || list[2] < 0) ? -1 : at
}

function followsPoseKey(text: string, quote: number): boolean {
  for (let i = 0; i < POSE_KEYS.length; i++) {
    const key = POSE_KEYS[i]
    if (text.charCodeAt(quote - key.length - 2) <= SPACE && text.startsWith(key, quote - key.length - 1)) return true
  }
  return false
}

/** A small integer that is the same for tags that differ only in their poses. */
export function hashOfTag(text: string, start: number, end: number): number {
  let hash = 0
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at)
    hash = (Math.imul(hash, 31) + code) | 0
    if ((code === QUOTE || code === APOSTROPHE) && followsPoseKey(text, at))
      at = Math.max(at, text.indexOf(text[at], at + 1))
  }
  return hash >> 2
}

/**
 * A tag of scenery that the XML library has read, with holes where its pose is. Any tag that fills the holes with
 * numbers is well formed too, and is of the same kind, so it can be read with no parser and no garbage.
 */
export class Stencil {
  /** The props of the latest tag that matched. */
  readonly props: SceneryProps
  /** The text before each hole. */
  private readonly holes: { before: string; key: PoseKey; numbers: number[] }[] = []
  private readonly rest: string

  /** `element` is empty, and lies in `text`. */
  constructor(
    readonly kind: string,
    props: SceneryProps,
    text: string,
    element: XmlElement,
  ) {
    this.props = { ...props }
    let at = element.start
    for (const [name, { value, end }] of scanTag(text, element).attributes) {
      const key = POSE_KEYS.find((each) => each === name)
      // A capsule's size is part of its kind.
      if (!key || (key === 'size' && props.shape === 'capsule')) continue
      this.holes.push({ before: text.slice(at, value), key, numbers: (this.props[key] = [NaN, NaN, NaN]) })
      at = end - 1
    }
    this.rest = text.slice(at, element.end)
  }

  /** Reads the tag at an offset into `props`, if it is this one in another pose. */
  matches(text: string, start: number): boolean {
    let at = start
    for (let i = 0; i < this.holes.length; i++) {
      const { before, key, numbers } = this.holes[i]
      at = text.startsWith(before, at) ? readTriple(text, at + before.length, key, numbers) : -1
      if (at < 0) return false
    }
    return text.startsWith(this.rest, at) && fitsCopy(this.props)
  }
}
