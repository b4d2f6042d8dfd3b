export type Numbers = Float64Array | Float32Array | Int32Array | Uint8Array

/** A whole number too large for a double, as an id may be, is a bigint. */
export type Value = number | bigint | string | Numbers

/** What both encodings of FBX are made of: a name, values, and more records. */
export interface FbxRecord {
  readonly name: string
  readonly values: Value[]
  readonly children: FbxRecord[]
  /** The line or the byte that it starts at. */
  readonly at: number
}

export interface FbxFile {
  readonly root: FbxRecord
  readonly version: number
  readonly counts: 'line' | 'byte'
}

/** Exporters nest records five deep. */
export const DEEPEST_RECORD = 32
const OLDEST_VERSION = 7000

export const child = (record: FbxRecord | undefined, name: string): FbxRecord | undefined =>
  record?.children.find((each) => each.name === name)

export const childrenNamed = (record: FbxRecord | undefined, name: string): FbxRecord[] =>
  record?.children.filter((each) => each.name === name) ?? []

export const asText = (value: Value | undefined): string =>
  typeof value === 'object' || value === undefined ? '' : String(value)

export const textIn = (record: FbxRecord | undefined, name: string): string => asText(child(record, name)?.values[0])

export function numbersIn(record: FbxRecord | undefined, name: string): Numbers {
  const values = child(record, name)?.values ?? []
  return typeof values[0] === 'object' ? values[0] : Float64Array.from(values, Number)
}

export function damaged(counts: FbxFile['counts'], at: number, problem: string): Error {
  return new Error(`at ${counts} ${at}, ${problem}. The file is cut short or damaged: copy or export it again`)
}

export function checkVersion(version: number): void {
  if (version >= OLDEST_VERSION) return
  const name = `${Math.floor(version / 1000)}.${Math.floor((version % 1000) / 100)}`
  throw new Error(
    `it is FBX ${name} (version ${version}), and only FBX 7 can be read. ` +
      'Re-export it as FBX 2011 or later, or as GLB, or upgrade it with the Autodesk FBX Converter',
  )
}
