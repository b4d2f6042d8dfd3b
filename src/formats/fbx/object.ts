import { describe } from '../describe.js'
import {
  asText,
  child,
  childrenNamed,
  damaged,
  numbersIn,
  type FbxFile,
  type FbxRecord,
  type Numbers,
  type Value,
} from './record.js'

export type Triple = [number, number, number]

export interface Link {
  readonly object: FbxObject
  /** The property that it is connected to, or '' for the object itself. */
  readonly property: string
}

/** No real length, angle or factor is larger, and products of a few of these still fit a 32-bit float. */
const LARGEST = 1e12

const isSound = (value: number): boolean => Math.abs(value) <= LARGEST

/** A node, mesh, material, curve or the like, with its properties and what is connected to it. */
export class FbxObject {
  /** Such as `Model` or `Geometry`. */
  readonly kind: string
  /** Such as `Mesh` or `LimbNode`. */
  readonly type: string
  readonly name: string
  readonly inputs: Link[] = []
  readonly outputs: Link[] = []
  private readonly properties = new Map<string, Value[]>()

  /** `template` has the properties that the file leaves out of objects of this kind. */
  constructor(
    readonly record: FbxRecord,
    private readonly counts: FbxFile['counts'],
    private readonly template?: FbxObject,
  ) {
    const label = asText(record.values[1])
    this.kind = record.name
    this.type = asText(record.values[2])
    this.name = counts === 'byte' ? label.split('\0')[0] : label.replace(/^\w*::/, '')
    for (const { values } of childrenNamed(child(record, 'Properties70'), 'P'))
      this.properties.set(asText(values[0]), values.slice(4))
  }

  /** Whether the object itself sets a property. */
  sets(name: string): boolean {
    return this.properties.has(name)
  }

  values(name: string): Value[] {
    return this.properties.get(name) ?? this.template?.values(name) ?? []
  }

  number(name: string, fallback: number, index = 0): number {
    const value = Number(this.values(name)[index] ?? fallback)
    if (!isSound(value)) throw this.damaged(`has ${value} in its ${describe(name)}`)
    return value
  }

  triple(name: string, fallback = 0): Triple {
    return [this.number(name, fallback), this.number(name, fallback, 1), this.number(name, fallback, 2)]
  }

  /** An array in which every number has to be usable. */
  array(name: string): Numbers {
    const numbers = numbersIn(this.record, name)
    for (const value of numbers)
      if (!isSound(value)) throw this.damaged(`has ${value} in its ${name}`, child(this.record, name))
    return numbers
  }

  /** The objects of a kind that are connected to this one, in the file's order. */
  parts(kind: string, type?: string): FbxObject[] {
    return this.inputs
      .map(({ object }) => object)
      .filter((object) => object.kind === kind && (type === undefined || object.type === type))
  }

  damaged(problem: string, where = this.record): Error {
    return damaged(this.counts, where.at, `${this.label} ${problem}`)
  }

  /** An error for what is sound, but past one of our limits. */
  tooLarge(problem: string): Error {
    return new Error(`at ${this.counts} ${this.record.at}, ${this.label} ${problem}`)
  }

  private get label(): string {
    return `the ${this.kind}${this.name && ` ${describe(this.name)}`}`
  }
}
