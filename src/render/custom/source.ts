import { describe } from '../../formats/describe.js'
import { suggest } from '../../formats/near-names.js'
import { INCLUDES } from './includes.js'
import { glslType } from './uniforms.js'

/** The GLSL of a custom material. Each but `functions` is the body of a function. */
export interface ShaderCode {
  /** Functions and constants for the others to use. */
  functions?: string
  /** Runs for each vertex. It may change `position`, `normal` and `worldPosition`. */
  vertex?: string
  /** Runs for each pixel. It may change `color`, `opacity`, `normal`, `emissive`, `roughness` and `metalness`, or `discard`. */
  fragment?: string
  /** Runs for each light at each pixel, in place of the standard shading. It sets `diffuse` and `specular`. */
  light?: string
  /** Values that `vertex` sets and `fragment` reads, with their GLSL types. */
  varyings?: Readonly<Record<string, 'float' | 'vec2' | 'vec3' | 'vec4'>>
}

const SECTIONS = ['functions', 'vertex', 'fragment', 'light'] as const
type Section = (typeof SECTIONS)[number]

/** Each section's lines are numbered from a multiple of this, so a compiler's line number says which section it means. */
const LINES = 100_000
/** The user's names get this prefix, so that none can clash with one of three's. */
export const OWN = 'flOwn'
const INCLUDE = /^[ \t]*#include\s*<([^>\n]*)>/gm
const COMMENT = /\/\/.*|\/\*[^]*?\*\//g
const TAKEN = `time uv position normal origin worldPosition worldNormal viewDirection color opacity emissive roughness
  metalness lightColor lightDirection diffuse specular`.split(/\s+/)

/** A user's GLSL made ready to splice into three's, and the way back from a compiler's complaint to the user's line. */
export class ShaderSource {
  /** Whether it has failed, so that the fallback is drawn. */
  broken = false
  /** What is wrong with it that no compiler is needed to see. */
  readonly fault: string | undefined
  readonly declarations: string
  readonly key: string
  /** Without comments. */
  private readonly text: Record<Section, string>
  private readonly names: string[]

  constructor(
    readonly code: ShaderCode,
    uniforms: Readonly<Record<string, unknown>>,
  ) {
    const faults: string[] = []
    const varyings = Object.entries(code.varyings ?? {})
    const lines = [`uniform float ${OWN}time;`, ...varyings.map(([name, type]) => `varying ${type} ${OWN}${name};`)]
    for (const [name, value] of Object.entries(uniforms)) {
      const type = glslType(value)
      if (type) lines.push(`uniform ${type} ${OWN}${name};`)
      else {
        faults.push(
          `uniform "${name}" is ${describe(value)}. Give a number, boolean, vector, Color, matrix or Texture, or a list of numbers or vectors.`,
        )
      }
    }
    const names = [...Object.keys(uniforms), ...varyings.map(([name]) => name)]
    for (const name of names) {
      if (TAKEN.includes(name)) faults.push(`"${name}" is the name of a built-in value. Choose another.`)
      else if (!/^[a-z]\w*$/i.test(name)) faults.push(`${describe(name)} is not a GLSL name. Use letters and digits.`)
    }
    this.names = ['time', ...names]

    const included = new Set<string>()
    const read = (section: Section): string => {
      const given = code[section] ?? ''
      if (typeof given !== 'string') faults.push(`${section} is ${describe(given)}. Give GLSL in a string.`)
      const bare = typeof given === 'string' ? given.replace(COMMENT, (found) => found.replace(/[^\n]+/g, ' ')) : ''
      return bare.replace(INCLUDE, (_, name: string, at: number) => {
        const line = bare.slice(0, at).split('\n').length
        if (Object.hasOwn(INCLUDES, name)) included.add(name)
        else faults.push(this.at(section, line, `there is no such include. ${suggest(name, Object.keys(INCLUDES))}`))
        return ''
      })
    }
    this.text = Object.fromEntries(SECTIONS.map((section) => [section, read(section)])) as Record<Section, string>
    this.declarations = [...lines, ...[...included].map((name) => INCLUDES[name]())].join('\n')
    this.fault = faults[0]
    this.key = JSON.stringify([lines, [...included], this.text, this.fault])
  }

  has(section: Section): boolean {
    return this.text[section].trim() !== ''
  }

  /** Whether a section, or a function that it might call, has one of these words. */
  mentions(section: Section, words: readonly string[]): boolean {
    const used = new Set(`${this.text[section]} ${this.text.functions}`.split(/\W+/))
    return this.has(section) && words.some((word) => used.has(word))
  }

  glsl(section: Section): string {
    const renamed = this.text[section].replace(/(?<![.\w])[a-z]\w*/gi, (word) =>
      this.names.includes(word) ? OWN + word : word,
    )
    return `\n#line ${(SECTIONS.indexOf(section) + 1) * LINES + 1}\n${renamed}\n`
  }

  /** Puts a compiler's first error in the user's terms. The later ones mostly follow from it. */
  explain(log: string): string {
    if (this.fault) return this.fault
    const [, number = '0', complaint = log] = /ERROR: \d+:(\d+): (.*)/.exec(log) ?? []
    const message = complaint.replaceAll(OWN, '').replaceAll('\0', '').trim()
    const section: Section | undefined = SECTIONS[Math.floor(Number(number) / LINES) - 1]
    if (message.includes('TEXTURE_IMAGE_UNITS'))
      return `${message}. It has too many textures: pack some into the channels of one.`
    return section ? this.at(section, Number(number) % LINES, message) : `${message}. Check that its braces match.`
  }

  private at(section: Section, line: number, message: string): string {
    // A missing semicolon or brace is noticed only after the last line.
    const lines = (this.code[section] ?? '').trimEnd().split('\n')
    const number = Math.min(line, lines.length)
    return `${section} line ${number}: ${message}\n  ${number} | ${lines[number - 1].trim()}`
  }
}
