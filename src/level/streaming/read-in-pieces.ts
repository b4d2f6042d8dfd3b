import { attempt, MOST_BYTES, withLf } from '../../formats/scene-settings/text.js'
import { decodeXml } from '../../formats/xml/encoding.js'
import { MOST_ELEMENTS, parseXml } from '../../formats/xml/parse-xml.js'
import { levelFormat } from '../read-format.js'
import { readLevel, type LevelReading, type ReadLevelOptions } from '../read-level.js'
import { createIds, createPlaces } from '../read-nodes.js'
import type { LevelNode, Place } from '../tree.js'
import { readTree } from '../xml/read-tree.js'
import { SceneryFolder } from './scenery-folder.js'
import { readSettingsInPieces } from './settings-in-pieces.js'

/** About how many characters are parsed at a time. */
const PIECE = 3000
/** Each piece repeats the tags round it, so a text is not cut deeper than this. */
const DEEPEST_CUT = 8
/** Markup that holds no element, or else a whole tag. */
const TAG = /<!--[^]*?(?:-->|$)|<\?[^]*?(?:\?>|$)|<(\/?)[^<>"']*(?:(?:"[^"<]*"|'[^'<]*')[^<>"']*)*>/g

type Parent = Pick<LevelNode, 'id' | 'children'>

interface Cut {
  readonly at: number
  /** The start tags of the elements that are open there, but for the root's. */
  readonly open: readonly string[]
}

interface Piece {
  readonly from: Cut
  readonly to: Cut
  /** Where it begins in the file, and the line of its own text on which that is. */
  readonly start: Place
  readonly first: number
}

/** Where a text can be cut between two tags, from the end of the root's start tag to its end tag. */
function* cutsOf(text: string): Generator<void, Cut[] | undefined> {
  const cuts: Cut[] = []
  const open: string[] = []
  let count = 0
  for (const { 0: tag, 1: closing, index } of text.matchAll(TAG)) {
    if (closing === undefined) continue
    if (tag[1] === '!' || (!closing && ++count > MOST_ELEMENTS)) return undefined
    if (closing) open.pop()
    else if (!tag.endsWith('/>')) open.push(tag)
    if (open.length === 0) return cuts.length > 0 ? [...cuts, { at: index, open }] : undefined
    const at = index + tag.length
    if (open.length > DEEPEST_CUT || at - (cuts.at(-1)?.at ?? -Infinity) < PIECE) continue
    const around = open.slice(1)
    if (around.join('').length > PIECE) continue
    cuts.push({ at, open: around })
    yield
  }
  return undefined
}

const endTagOf = (tag: string): string => `</${tag.slice(1, tag.search(/[\s>]/))}>`

/** Undefined for any file but clean XML, which is then read whole, so that its messages are the usual ones. */
function* readClean(
  bytes: Uint8Array,
  options: ReadLevelOptions,
  folds: boolean,
): Generator<void, LevelReading | undefined> {
  const decoded = decodeXml(bytes)
  const text = withLf(decoded.text)
  const cuts = !decoded.fault && /^\s*</.test(text) ? yield* cutsOf(text) : undefined
  if (!cuts) return undefined
  const { tree, problems } = readLevel(text.slice(0, cuts[0].at) + text.slice(cuts.at(-1)!.at), options)
  if (!tree || problems.length > 0) return undefined
  const [idOf, placeOf] = [createIds(), createPlaces(options.file, text)]
  const adopt = (node: LevelNode, parent: string, piece: Piece): void => {
    const { line, column } = node.place!
    const { start, first } = piece
    node.id = idOf(node.type, node.props, parent)
    node.place = {
      file: start.file,
      line: start.line + line - first,
      column: line > first ? column : start.column + column - 1,
    }
    for (const child of node.children) adopt(child, node.id, piece)
  }
  /** The piece's left edge repeats the elements that were open at its start, which are down the tree's right edge. */
  const graft = (nodes: LevelNode[], parent: Parent, depth: number, piece: Piece, folding?: SceneryFolder): void => {
    if (depth < piece.from.open.length) {
      const repeated = parent.children.at(-1)!
      graft(nodes.shift()!.children, repeated, depth + 1, piece, folding?.within(repeated))
    }
    for (const node of nodes) {
      if (folding?.takes(node, depth < piece.to.open.length && node === nodes.at(-1))) continue
      adopt(node, parent.id, piece)
      parent.children.push(node)
    }
  }
  const root = { id: '', children: tree.nodes }
  const folder = folds ? new SceneryFolder() : undefined
  const withoutIds = { ...options, idOf: () => '' }
  for (let i = 1; i < cuts.length; i++) {
    yield
    const [from, to] = [cuts[i - 1], cuts[i]]
    const before = `<level>${from.open.join('')}\n`
    const after = `${to.open.map(endTagOf).toReversed().join('')}</level>`
    const read = attempt(
      bytes,
      options.file,
      () => before + text.slice(from.at, to.at) + after,
      (found) => readTree(parseXml(found), found, withoutIds),
    )
    if (!read.value || read.problems.length > 0) return undefined
    graft(read.value.nodes, root, 0, { from, to, start: placeOf(from.at), first: before.split('\n').length }, folder)
  }
  return { tree, problems }
}

/**
 * Gives what `readLevel` does, and yields every few elements: the XML library cannot stop in the middle of a text.
 * With `folds`, the tree may be fit only for `packScenery`.
 */
export function* readInPieces(
  bytes: Uint8Array,
  options: ReadLevelOptions,
  folds = false,
): Generator<void, LevelReading> {
  if (bytes.length <= PIECE || bytes.length > MOST_BYTES) return readLevel(bytes, options)
  const steps =
    levelFormat(bytes) === 'settings' ? readSettingsInPieces(bytes, options, PIECE) : readClean(bytes, options, folds)
  return (yield* steps) ?? readLevel(bytes, options)
}
