import { attempt } from '../../formats/scene-settings/text.js'
import { parseXml, type XmlElement } from '../../formats/xml/parse-xml.js'
import type { ReadLevelOptions } from '../read-level.js'
import { createIds, createPlaces } from '../read-nodes.js'
import type { LevelNode, Place } from '../tree.js'
import { readTree } from '../xml/read-tree.js'
import type { SceneryFolder } from './scenery-folder.js'

const BLANK = /[ \t\n]*/y

type Parent = Pick<LevelNode, 'id' | 'children'>

interface Piece {
  /** A level of its own: a stretch of the file, inside the tags that are open at its ends. */
  readonly text: string
  readonly elements: Map<LevelNode, XmlElement>
  /** How many elements are open at its start and at its end, the root aside. */
  readonly left: number
  readonly right: number
  /** Where it begins in the file, and the line of its own text on which that is. */
  readonly start: Place
  readonly first: number
}

const endTagOf = (tag: string): string => `</${tag.slice(1, tag.search(/[\s>]/))}>`

/** Grows a level's tree from its XML, one stretch of the text after another. */
export class PieceReader {
  /** The start tags of the elements that are open at `at`, but for the root's. */
  private open: readonly string[] = []
  private readonly root: Parent
  private readonly idOf = createIds()
  private readonly placeOf: (at: number) => Place
  private readonly options: Parameters<typeof readTree>[2]

  /** All before `at` has been read into `nodes`. That is at first the end of the root's start tag. */
  constructor(
    private readonly text: string,
    public at: number,
    nodes: LevelNode[],
    options: ReadLevelOptions,
    private readonly rootFolder?: SceneryFolder,
  ) {
    this.root = { id: '', children: nodes }
    this.placeOf = createPlaces(options.file, text)
    this.options = { ...options, idOf: () => '' }
  }

  /** What folds the scenery of the element that is open at `at`, if that may be folded. */
  findFolder(): SceneryFolder | undefined {
    let [parent, folder] = [this.root, this.rootFolder]
    for (let depth = 0; depth < this.open.length; depth++) {
      const child = parent.children.at(-1)!
      folder = folder?.within(child)
      parent = child
    }
    return folder
  }

  /** Reads up to a place between two tags, at which the start tags of `open` are open. Returns false on any problem. */
  readTo(to: number, open: readonly string[]): boolean {
    BLANK.lastIndex = this.at
    BLANK.test(this.text)
    if (BLANK.lastIndex < to && !this.parse(to, open.slice(1))) return false
    this.at = to
    return true
  }

  private parse(to: number, open: readonly string[]): boolean {
    const before = `<level>${this.open.join('')}\n`
    const text = `${before}${this.text.slice(this.at, to)}${open.map(endTagOf).toReversed().join('')}</level>`
    const elements = new Map<LevelNode, XmlElement>()
    const found = this.rootFolder && ((node: LevelNode, element: XmlElement) => elements.set(node, element))
    const { value, problems } = attempt(text, this.options.file, String, (faults) =>
      readTree(parseXml(faults), faults, this.options, found),
    )
    if (!value || problems.length > 0) return false
    const [start, first] = [this.placeOf(this.at), before.split('\n').length]
    const piece = { text, elements, left: this.open.length, right: open.length, start, first }
    this.graft(value.nodes, this.root, 0, piece, this.rootFolder)
    this.open = open
    return true
  }

  /** The piece's left edge repeats the elements that were open at its start, which are down the tree's right edge. */
  private graft(nodes: LevelNode[], parent: Parent, depth: number, piece: Piece, folder?: SceneryFolder): void {
    if (depth < piece.left) {
      const repeated = parent.children.at(-1)!
      this.graft(nodes.shift()!.children, repeated, depth + 1, piece, folder?.within(repeated))
    }
    for (const node of nodes) {
      if (folder?.takes(node, depth < piece.right && node === nodes.at(-1)))
        folder.learn(node, piece.text, piece.elements.get(node)!)
      else parent.children.push(this.adopt(node, parent.id, piece))
    }
  }

  private adopt(node: LevelNode, parent: string, piece: Piece): LevelNode {
    const { line, column } = node.place!
    const { start, first } = piece
    node.id = this.idOf(node.type, node.props, parent)
    node.place = {
      file: start.file,
      line: start.line + line - first,
      column: line > first ? column : start.column + column - 1,
    }
    for (const child of node.children) this.adopt(child, node.id, piece)
    return node
  }
}
