import { decodeText } from '../formats/decode-text.js'
import { toError } from '../formats/describe.js'
import type { Problem } from '../formats/lua/problems.js'
import { packNodes, unpackNodes, type PlainNode } from '../formats/nav/graph-data.js'
import { isNav } from '../formats/nav/nav-header.js'
import { examineGraph } from '../formats/nav/read-graph.js'
import { writeLuaGraph } from '../formats/nav/write-lua-graph.js'
import { writeNav } from '../formats/nav/write-nav.js'
import { startOf } from '../level/read-format.js'
import { readLevel, type ReadLevelOptions } from '../level/read-level.js'
import type { LevelTree } from '../level/tree.js'
import { levelWriter, writeLevel } from '../level/write-level.js'
import { extensionOf, fileNameOf } from './file-names.js'

export type GameOptions = Omit<ReadLevelOptions, 'file'>

interface Version {
  /** What it was read from, before any edits. */
  readonly source: Uint8Array
  /** What it saves as, where that is known. */
  bytes?: Uint8Array
  problems: readonly Problem[]
  /** It could not be read, and so must not be edited. */
  readonly broken?: boolean
}

export interface LevelContent extends Version {
  readonly kind: 'level'
  readonly tree: LevelTree
  /** Writes over `source`, so that undoing an edit also undoes its spelling. */
  readonly write: (tree: LevelTree) => Uint8Array
}

interface GraphContent extends Version {
  readonly kind: 'graph'
  readonly nodes: readonly PlainNode[]
}

/** One version of a file. */
export type Content = LevelContent | GraphContent

/** Lua keeps the line endings of `source`, so that only the lines of edited nodes differ. */
function encodeGraph(nodes: readonly PlainNode[], binary: boolean, source?: Uint8Array): Uint8Array {
  if (binary) return writeNav(packNodes(nodes))
  const text = writeLuaGraph(packNodes(nodes))
  return new TextEncoder().encode(source && decodeText(source).includes('\r\n') ? text.replaceAll('\n', '\r\n') : text)
}

/** As `echo > hall.xml` leaves it. */
const isBlank = (bytes: Uint8Array): boolean => bytes.every((byte) => byte === 0x20 || byte === 0x0a || byte === 0x0d)

export function brokenContent(kind: Content['kind'], url: string, cause: unknown): Content {
  const message = `${fileNameOf(url)} could not be read: ${toError(cause).message}`
  const version: Version = { source: new Uint8Array(), problems: [{ level: 'error', message }], broken: true }
  return kind === 'level'
    ? { ...version, kind, tree: { nodes: [] }, write: () => version.source }
    : { ...version, kind, nodes: [] }
}

/** A missing or blank file is a new level. */
export function levelContent(bytes: Uint8Array | undefined, url: string, game: GameOptions): LevelContent {
  const source = bytes && !isBlank(bytes) ? bytes : writeLevel({ nodes: [] })
  const { tree, problems, settings } = readLevel(source, { ...game, file: fileNameOf(url) })
  // They would be saved over with XML.
  if (settings) throw new Error('it now holds scene settings. Reload the page to open them.')
  const write = levelWriter(source, game.components)
  return { kind: 'level', source, bytes: source, tree: tree ?? { nodes: [] }, write, problems, broken: !tree }
}

/** Scene settings as XML, or undefined for any other file. */
export function convertedSettings(bytes: Uint8Array, url: string, game: GameOptions): LevelContent | undefined {
  if (isBlank(bytes) || startOf(bytes).startsWith('<')) return undefined
  const { tree, problems } = readLevel(bytes, { ...game, file: fileNameOf(url) })
  return tree && { ...levelContent(writeLevel(tree, game), url, game), problems }
}

async function graphContent(bytes: Uint8Array | undefined, url: string): Promise<GraphContent> {
  if (!bytes?.length) {
    const source = encodeGraph([], extensionOf(url) === 'nav')
    return { kind: 'graph', source, bytes: source, nodes: [], problems: [] }
  }
  const { data, problems } = await examineGraph(bytes, fileNameOf(url))
  const broken = !data || problems.some(({ level }) => level === 'error')
  return { kind: 'graph', source: bytes, bytes, nodes: data ? unpackNodes(data) : [], problems, broken }
}

export async function readContent(
  kind: Content['kind'],
  bytes: Uint8Array | undefined,
  url: string,
  game: GameOptions,
): Promise<Content> {
  try {
    return kind === 'level' ? levelContent(bytes, url, game) : await graphContent(bytes, url)
  } catch (error) {
    return brokenContent(kind, url, error)
  }
}

export function encode(content: Content): Uint8Array {
  if (content.bytes) return content.bytes
  return content.kind === 'level'
    ? content.write(content.tree)
    : encodeGraph(content.nodes, isNav(content.source), content.source)
}

/** Whether Lua holds more than the numbers that are written back: a comment, a name, a sum or a field of the game's. */
export function isHandwritten(bytes: Uint8Array): boolean {
  if (isNav(bytes)) return false
  const plain = /\b(?:return|nodes|adjacency|position)\b|-?\d+(?:\.\d+)?(?:e[+-]?\d+)?(?=\s*[,;}\]])|[\s{}[\]=,;]+/g
  return decodeText(bytes).replace(plain, '') !== ''
}
