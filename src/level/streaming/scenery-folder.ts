import type { XmlElement } from '../../formats/xml/parse-xml.js'
import type { LevelNode } from '../tree.js'
import { PoseList } from './pose-list.js'
import { FEWEST, holdsScenery, kindOf } from './scenery-kinds.js'
import { hashOfTag, Stencil } from './scenery-stencil.js'

export interface FoldedNode extends LevelNode {
  /** The later siblings that look like it, and are not in the tree. */
  alike?: PoseList
}

interface Run {
  /** How many of the kind are in the tree. */
  kept: number
  latest?: FoldedNode
}

/**
 * Keeps most of one parent's scenery out of a tree that is being read. Reading takes many frames and makes most of
 * streaming's garbage, so a collection is likely to come in the middle of it, and would copy every node so far.
 */
export class SceneryFolder {
  private readonly runs = new Map<string, Run>()
  private readonly stencils = new Map<number, Stencil>()
  private inner: { parent: LevelNode; folder: SceneryFolder } | undefined

  /** Returns whether the node has become a pose. One that is `open` may yet turn out to have children. */
  takes(node: LevelNode, open: boolean): boolean {
    const key = kindOf(node)
    if (key === undefined) return false
    let run = this.runs.get(key)
    if (!run) this.runs.set(key, (run = { kept: 0 }))
    if (!open && run.latest && run.kept >= FEWEST) {
      ;(run.latest.alike ??= new PoseList()).add(node.props)
      return true
    }
    if (!open) run.kept++
    run.latest = open ? undefined : node
    return false
  }

  /** Remembers how a node that it took was written, so that the next like it need not be parsed. */
  learn(node: LevelNode, text: string, element: XmlElement): void {
    if (text[element.end - 2] !== '/') return
    const hash = hashOfTag(text, element.start, element.end)
    if (!this.stencils.has(hash)) this.stencils.set(hash, new Stencil(kindOf(node)!, node.props, text, element))
  }

  /** The stencil that has read a tag, if one could. */
  recognise(text: string, start: number, end: number): Stencil | undefined {
    const stencil = this.stencils.size > 0 ? this.stencils.get(hashOfTag(text, start, end)) : undefined
    return stencil?.matches(text, start) ? stencil : undefined
  }

  /** Returns whether the tag that a stencil has read has become a pose. */
  takesTag({ kind, props }: Stencil): boolean {
    const { latest } = this.runs.get(kind)!
    if (latest) (latest.alike ??= new PoseList()).add(props)
    return !!latest
  }

  /** The folder for the children of its latest node, if those may be packed. */
  within(parent: LevelNode): SceneryFolder | undefined {
    if (!holdsScenery(parent)) return undefined
    if (this.inner?.parent !== parent) this.inner = { parent, folder: new SceneryFolder() }
    return this.inner.folder
  }
}
