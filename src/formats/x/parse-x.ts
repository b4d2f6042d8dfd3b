import type { Steps } from '../steps.js'
import { BinaryTokens } from './binary-tokens.js'
import { toUtf8 } from './encoding.js'
import { HEADER_BYTES, unpack } from './mszip.js'
import { readMembers, typeNamed, type Labelled, type Reference, type XObject } from './objects.js'
import { checkRepeats, resolveReferences } from './references.js'
import { TextTokens } from './text-tokens.js'
import { EXPORT_AGAIN, quote, type Tokens } from './tokens.js'

export const DEEPEST = 512
const HEADER = /^\s*xof\s+\d{4}\s*(txt|bin|tzip|bzip)\s*00(32|64)/i
/** Room for blank lines before the header. */
const HEAD_BYTES = 1024
/** Standard templates that hold something to see, and are not read. */
const UNREAD = /^(PatchMesh9?|CompressedAnimationSet)$/i

export interface XFile {
  /** The objects at the top level, less those that are there only to be referred to. */
  readonly children: XObject[]
  /** Every object, in file order. */
  readonly objects: readonly XObject[]
  /** Patches and compressed clips, which were passed over. */
  readonly unread: readonly { template: string; at: number }[]
  /** Turns an object's `at` into words, and throws errors that give it. */
  readonly places: Pick<Tokens, 'place' | 'fail' | 'notFiniteAt'>
}

function* open(file: Uint8Array): Steps<Tokens> {
  const bytes = file[0] >= 0x80 ? yield* toUtf8(file) : file
  const header = HEADER.exec(String.fromCharCode(...bytes.subarray(0, HEAD_BYTES)))
  if (!header) {
    const wanted = '"xof 0303txt 0032", with txt, bin, tzip or bzip, and 0032 or 0064'
    throw new Error(`at byte 0, the header is not like ${wanted}. ${EXPORT_AGAIN}`)
  }
  const form = header[1].toLowerCase()
  const floatBytes = Number(header[2]) / 8
  if (form === 'txt') return new TextTokens(bytes === file ? yield* toUtf8(bytes) : bytes, header[0].length)
  if (form === 'bin') return new BinaryTokens(bytes, header[0].length, floatBytes)
  const body = yield* unpack(bytes)
  const tokens =
    form === 'tzip'
      ? new TextTokens(yield* toUtf8(body), HEADER_BYTES)
      : new BinaryTokens(body, HEADER_BYTES, floatBytes)
  tokens.unpacked = true
  return tokens
}

class Parser {
  readonly objects: XObject[] = []
  readonly unread: XFile['unread'][number][] = []

  constructor(private readonly tokens: Tokens) {}

  *file(): Steps<XObject[]> {
    const { tokens } = this
    const top: XObject[] = []
    for (let kind = tokens.peek(); kind !== 'end'; kind = tokens.peek()) {
      // Some exporters close one brace too many.
      if (kind === 'close') tokens.skip()
      else if (kind === 'open') this.reference()
      else if (kind === 'word') top.push(...(yield* this.object(1)))
      else tokens.expected('an object')
    }
    return top
  }

  /** Reads one object, and gives it unless it is a template or of a type that adds nothing to a model. */
  private *object(depth: number, parent?: XObject): Steps<XObject[]> {
    const { tokens } = this
    if (tokens.tired()) yield
    const { at } = tokens
    if (depth > DEEPEST) tokens.fail(`objects are nested more than ${DEEPEST} deep`, at, 'Flatten the hierarchy')
    const word = tokens.text()
    const name = tokens.name()
    const early = this.guid()
    if (tokens.peek() !== 'open') tokens.fail(`${quote(word)} is not followed by "{"`, at)
    tokens.skip()
    const label = { name, guid: this.guid() || early, at }
    const type = typeNamed(word)
    if (!type) {
      if (UNREAD.test(word)) this.unread.push({ template: word, at })
      yield* this.skipBody(word, label)
      return []
    }
    const object = yield* readMembers(type, label, tokens, parent)
    this.objects.push(object)
    for (let kind = tokens.peek(); kind !== 'close'; kind = tokens.peek()) {
      if (kind === 'word') object.children.push(...(yield* this.object(depth + 1, object)))
      else if (kind === 'open') object.children.push(this.reference())
      else if (kind === 'end') this.unclosed(type, label)
      else tokens.fail(`the ${type} from ${tokens.place(at)} holds more values than it should`)
    }
    tokens.skip()
    return [object]
  }

  private reference(): Reference {
    const { tokens } = this
    const { at } = tokens
    tokens.skip()
    const reference = { type: 'Reference', name: tokens.name(), guid: this.guid(), at } as const
    if (tokens.peek() !== 'close') tokens.expected('the "}" of a reference')
    tokens.skip()
    return reference
  }

  private guid(): string {
    return this.tokens.peek() === 'guid' ? this.tokens.text() : ''
  }

  /** Braces alone bound an object, so one of a user's template is passed over whatever its members and restrictions. */
  private *skipBody(type: string, label: Labelled): Steps {
    for (let depth = 1; depth > 0; this.tokens.skip()) {
      const kind = this.tokens.peek()
      if (kind === 'end') this.unclosed(quote(type), label)
      if (kind === 'open') depth++
      if (kind === 'close') depth--
      if (this.tokens.tired()) yield
    }
  }

  private unclosed(type: string, { at }: Labelled): never {
    return this.tokens.fail(`the file ends inside the ${type} from ${this.tokens.place(at)}`)
  }
}

/** Parses a DirectX .x file in any of its four forms. */
export function* parseX(bytes: Uint8Array): Steps<XFile> {
  const tokens = yield* open(bytes)
  const parser = new Parser(tokens)
  const top = yield* parser.file()
  const { objects, unread } = parser
  if (!objects.some(({ type }) => type === 'Mesh' || type === 'Frame' || type === 'AnimationKey')) {
    tokens.fail('the file ends with no mesh, frame or animation in it')
  }
  // Old files define a frame inside the animation that moves it.
  const animated = objects.flatMap(({ type, children }) => (type === 'Animation' ? children : []))
  const roots = [...top, ...animated.filter((child) => child.type === 'Frame')]
  yield
  const placed = resolveReferences(objects)
  yield
  checkRepeats(objects, tokens)
  return { children: roots.filter((object) => !placed.has(object)), objects, unread, places: tokens }
}
