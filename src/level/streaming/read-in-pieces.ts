import { MOST_BYTES, withLf } from '../../formats/scene-settings/text.js'
import { decodeXml } from '../../formats/xml/encoding.js'
import { MOST_ELEMENTS } from '../../formats/xml/parse-xml.js'
import { TagWalk } from '../../formats/xml/tag-walk.js'
import { levelFormat } from '../read-format.js'
import { readLevel, type LevelReading, type ReadLevelOptions } from '../read-level.js'
import { PieceReader } from './piece-reader.js'
import { SceneryFolder } from './scenery-folder.js'
import { readSettingsInPieces } from './settings-in-pieces.js'

/** About how many characters are parsed at a time. */
const PIECE = 3000
/** Each piece repeats the tags round it, so a text is not cut deeper than this. */
const DEEPEST_CUT = 8

/** Where the root's end tag starts, if the tags can be followed that far. */
function* findEnd(text: string): Generator<void, number | undefined> {
  const tags = new TagWalk(text)
  for (let rested = 0; tags.next() && tags.count <= MOST_ELEMENTS;) {
    if (tags.open.length === 0) return tags.count > 1 ? tags.start : undefined
    if (tags.end - rested < PIECE) continue
    rested = tags.end
    yield
  }
  return undefined
}

const canCut = ({ open }: TagWalk): boolean => open.length <= DEEPEST_CUT && open.slice(1).join('').length <= PIECE

/** Undefined for any file but clean XML, which is then read whole, so that its messages are the usual ones. */
function* readClean(
  bytes: Uint8Array,
  options: ReadLevelOptions,
  folds: boolean,
): Generator<void, LevelReading | undefined> {
  const decoded = decodeXml(bytes)
  const text = withLf(decoded.text)
  const end = !decoded.fault && /^\s*</.test(text) ? yield* findEnd(text) : undefined
  const tags = new TagWalk(text)
  if (end === undefined || !tags.next()) return undefined
  const { tree, problems } = readLevel(text.slice(0, tags.end) + text.slice(end), options)
  if (!tree || problems.length > 0) return undefined
  const reader = new PieceReader(text, tags.end, tree.nodes, options, folds ? new SceneryFolder() : undefined)
  // The folder of the latest cut serves for as long as the tags after that are siblings.
  let [folder, since, rested] = [reader.findFolder(), tags.since, tags.end]
  while (tags.next() && tags.start < end) {
    const stencil = tags.empty && tags.since === since ? folder?.recognise(text, tags.start, tags.end) : undefined
    if (stencil && !reader.readTo(tags.start, tags.open)) return undefined
    if (stencil && folder!.takesTag(stencil)) reader.at = tags.end
    if (tags.end - rested < PIECE || !canCut(tags)) continue
    yield
    if (!reader.readTo(tags.end, tags.open)) return undefined
    ;[folder, since, rested] = [reader.findFolder(), tags.since, tags.end]
  }
  return reader.readTo(end, []) ? { tree, problems } : undefined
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
