import { MOST_BYTES, withLf } from '../../formats/scene-settings/text.js'
import { decodeXml } from '../../formats/xml/encoding.js'
import { MOST_ELEMENTS } from '../../formats/xml/parse-xml.js'
import { readLevel, type LevelReading, type ReadLevelOptions } from '../read-level.js'
import { createIds, createPlaces } from '../read-nodes.js'
import type { LevelNode, Place } from '../tree.js'

/** About how many characters are parsed at a time. */
const PIECE = 3000
const [OPEN, CLOSE] = ['<level>', '</level>']
/** Markup that holds no element, or else a whole tag. */
const TAG = /<!--[^]*?(?:-->|$)|<\?[^]*?(?:\?>|$)|<(\/?)[^<>"']*(?:(?:"[^"<]*"|'[^'<]*')[^<>"']*)*>/g

/** The offsets between the root's children at which a text can be cut, from the end of its start tag to its end tag. */
function* cutsOf(text: string): Generator<void, number[] | undefined> {
  const cuts: number[] = []
  let [depth, count] = [0, 0]
  for (const { 0: tag, 1: closing, index } of text.matchAll(TAG)) {
    if (closing === undefined) continue
    if (tag[1] === '!' || (!closing && ++count > MOST_ELEMENTS)) return undefined
    depth += closing ? -1 : tag.endsWith('/>') ? 0 : 1
    if (depth <= 0) return cuts.length > 0 ? [...cuts, index] : undefined
    const end = index + tag.length
    if (depth > 1 || end - (cuts.at(-1) ?? -Infinity) < PIECE) continue
    cuts.push(end)
    yield
  }
  return undefined
}

/** Undefined for any file but clean XML, which is then read whole, so that its messages are the usual ones. */
function* readClean(bytes: Uint8Array, options: ReadLevelOptions): Generator<void, LevelReading | undefined> {
  const decoded = decodeXml(bytes)
  const text = withLf(decoded.text)
  const cuts = !decoded.fault && /^\s*</.test(text) ? yield* cutsOf(text) : undefined
  if (!cuts) return undefined
  const { tree, problems } = readLevel(text.slice(0, cuts[0]) + text.slice(cuts.at(-1)), options)
  if (!tree || problems.length > 0) return undefined
  const [idOf, placeOf] = [createIds(), createPlaces(options.file, text)]
  const adopt = (node: LevelNode, parent: string, start: Place): void => {
    const { line, column } = node.place!
    node.id = idOf(node.type, node.props, parent)
    node.place = {
      file: start.file,
      line: start.line + line - 1,
      column: line > 1 ? column : start.column + column - 1 - OPEN.length,
    }
    for (const child of node.children) adopt(child, node.id, start)
  }
  for (let i = 1; i < cuts.length; i++) {
    yield
    const piece = readLevel(OPEN + text.slice(cuts[i - 1], cuts[i]) + CLOSE, options)
    if (!piece.tree || piece.problems.length > 0) return undefined
    const start = placeOf(cuts[i - 1])
    for (const node of piece.tree.nodes) {
      adopt(node, '', start)
      tree.nodes.push(node)
    }
  }
  return { tree, problems }
}

/** Gives what `readLevel` does, and yields every few elements: the XML library cannot stop in the middle of a text. */
export function* readInPieces(bytes: Uint8Array, options: ReadLevelOptions): Generator<void, LevelReading> {
  const fits = bytes.length > PIECE && bytes.length <= MOST_BYTES
  return (fits ? yield* readClean(bytes, options) : undefined) ?? readLevel(bytes, options)
}
