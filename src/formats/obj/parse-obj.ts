import { decodeInSteps } from '../decode-text.js'
import { describe } from '../describe.js'
import { Stride, type Steps } from '../steps.js'
import { nameOf, numberOf, statementsOf, wordsOf, type Statement } from './statements.js'

/** The faces that share an object, a group and a material. */
export interface ObjPart {
  readonly object: string
  readonly group: string
  readonly material: string
  readonly faces: number[]
}

export interface Obj {
  readonly positions: number[]
  /** Three to a position, as written, or none at all. A position with no colour of its own has NaN. */
  readonly colors: number[]
  readonly uvs: number[]
  readonly normals: number[]
  /** For each corner of each face: its position, UV and normal, from 0, or -1. */
  readonly corners: number[]
  /** The first corner of each face, and then the count of corners. */
  readonly starts: number[]
  /** Each face's smoothing group, from 1, or 0 for a flat face. */
  readonly smoothing: number[]
  readonly parts: ObjPart[]
  /** What follows each `mtllib`. */
  readonly libraries: string[]
}

const LINES_A_STEP = 250
const KINDS = ['vertex', 'UV', 'normal']
const FREE_FORM = /^(cstype|deg|bmat|step|curv2?|surf|parm|trim|hole|scrv|sp|end|con|vp)$/
const NO_EFFECT = /^(mg|lod|bevel|[cd]_interp|maplib|usemap|shadow_obj|trace_obj|[cs]tech|vc|vw|ext)$/
const [NUL, END_OF_FILE] = ['\0', '\x1a']

function refuse(line: number, fault: string): never {
  throw new Error(`line ${line} ${fault}. Mend it, or export the model again`)
}

class ObjParser {
  readonly obj: Obj = {
    positions: [],
    colors: [],
    uvs: [],
    normals: [],
    corners: [],
    starts: [0],
    smoothing: [],
    parts: [],
    libraries: [],
  }
  private names = { object: '', group: '', material: '' }
  private part?: ObjPart
  private smoothing = 0
  private readonly parts = new Map<string, ObjPart>()
  private readonly groups = new Map([
    ['off', 0],
    ['0', 0],
    ['null', 0],
  ])
  private readonly counts = [0, 0, 0]
  /** A face may come before its vertices, so the highest index of each kind is checked at the end. */
  private readonly highest = KINDS.map(() => ({ index: -1, line: 0 }))
  private readonly warned = new Set<string>()

  constructor(private readonly warn: (message: string) => void) {}

  read({ keyword, rest, line }: Statement): void {
    if (keyword === 'v') this.readVertex(wordsOf(rest), line)
    else if (keyword === 'vt') this.readVector(wordsOf(rest), 1, line)
    else if (keyword === 'vn') this.readVector(wordsOf(rest), 2, line)
    else if (keyword === 'f' || keyword === 'fo') this.readFace(wordsOf(rest), line)
    else if (keyword === 'o') this.enter({ object: nameOf(rest), group: '' })
    else if (keyword === 'g') this.enter({ group: nameOf(rest) })
    else if (keyword === 'usemtl') this.enter({ material: nameOf(rest) })
    else if (keyword === 'mtllib') this.obj.libraries.push(nameOf(rest))
    else if (keyword === 's') this.smooth(wordsOf(rest)[0]?.toLowerCase() ?? 'on')
    else if (keyword === 'l' || keyword === 'p') this.skip(line, 'lines and points', 'Only faces are drawn')
    else if (FREE_FORM.test(keyword)) this.skip(line, 'curves and surfaces', 'Export them as polygons')
    else if (!/^[a-z_]\w*$/.test(keyword)) refuse(line, `starts with ${describe(keyword)}, which is not OBJ`)
    else if (!NO_EFFECT.test(keyword)) this.skip(line, 'unknown statements', `The first is ${describe(keyword)}`)
  }

  finish(lastLine: number): Obj {
    const { obj, counts } = this
    this.highest.forEach(({ index, line }, kind) => {
      // Some exporters name UVs or normals and write none at all.
      if (kind > 0 && counts[kind] === 0) for (let at = kind; at < obj.corners.length; at += 3) obj.corners[at] = -1
      else if (index >= counts[kind]) refuse(line, `names ${KINDS[kind]} ${index + 1}, and there are ${counts[kind]}`)
    })
    if (obj.parts.length === 0)
      throw new Error(`it ends at line ${lastLine} with no faces. Export it whole, as polygons`)
    return obj
  }

  private readVertex(words: string[], line: number): void {
    const { positions, colors } = this.obj
    if (words.length < 3) refuse(line, `has a vertex of ${words.length} numbers, not 3`)
    const coloured = words.length >= 6
    while (coloured && colors.length < positions.length) colors.push(NaN)
    for (let i = 0; i < (coloured ? 6 : 3); i++) {
      const value = numberOf(words[i])
      if (Number.isNaN(value)) refuse(line, `has ${describe(words[i])} where a number belongs`)
      ;(i < 3 ? positions : colors).push(value)
    }
    this.counts[0]++
  }

  private readVector(words: string[], kind: 1 | 2, line: number): void {
    const [into, least] = kind === 1 ? [this.obj.uvs, 1] : [this.obj.normals, 3]
    if (words.length < least) refuse(line, `has a ${KINDS[kind]} of ${words.length} numbers, not ${kind + 1}`)
    for (let i = 0; i <= kind; i++) {
      const value = numberOf(words[i] ?? '0')
      // Exporters print a NaN for a face with no area, and a normal of zeros is made afresh.
      if (Number.isNaN(value) && !/nan|in[df]/i.test(words[i]))
        refuse(line, `has ${describe(words[i])} where a number belongs`)
      into.push(value || 0)
    }
    this.counts[kind]++
  }

  private readFace(words: string[], line: number): void {
    const { corners, starts, smoothing } = this.obj
    if (words.length < 3) refuse(line, `has a face of ${words.length} corners, and the least is 3`)
    for (const word of words) {
      const fields = word.split('/')
      for (let kind = 0; kind < 3; kind++) {
        const written = Number(fields[kind] ?? 0)
        if (!Number.isInteger(written) || fields.length > 3)
          refuse(line, `has ${describe(word)} where a corner such as 1/2/3 belongs`)
        if (written === 0 && kind === 0) refuse(line, 'names vertex 0, and OBJ counts from 1')
        const index = written < 0 ? this.counts[kind] + written : written - 1
        if (written < 0 && index < 0)
          refuse(line, `names ${KINDS[kind]} ${written}, and ${this.counts[kind]} come before it`)
        if (index > this.highest[kind].index) this.highest[kind] = { index, line }
        corners.push(index)
      }
    }
    starts.push(corners.length / 3)
    this.part ??= this.openPart()
    this.part.faces.push(smoothing.push(this.smoothing) - 1)
  }

  private enter(names: Partial<ObjParser['names']>): void {
    this.names = { ...this.names, ...names }
    this.part = undefined
  }

  private openPart(): ObjPart {
    const key = Object.values(this.names).join('\n')
    if (!this.parts.has(key)) this.obj.parts.push(this.parts.set(key, { ...this.names, faces: [] }).get(key)!)
    return this.parts.get(key)!
  }

  private smooth(group: string): void {
    if (!this.groups.has(group)) this.groups.set(group, this.groups.size)
    this.smoothing = this.groups.get(group)!
  }

  private skip(line: number, what: string, advice: string): void {
    if (!this.warned.has(what)) this.warn(`${what} are left out, from line ${line} on. ${advice}.`)
    this.warned.add(what)
  }
}

/** Reads a Wavefront OBJ file. */
export function* parseObj(bytes: Uint8Array, warn: (message: string) => void): Steps<Obj> {
  const text = yield* decodeInSteps(bytes)
  let end = text.length
  while (text[end - 1] === NUL || text[end - 1] === END_OF_FILE) end--
  const parser = new ObjParser(warn)
  const stride = new Stride(LINES_A_STEP)
  let last = 1
  for (const statement of statementsOf(text.slice(0, end))) {
    parser.read(statement)
    last = statement.line
    if (stride.endsAt(last)) yield
  }
  return parser.finish(last)
}
