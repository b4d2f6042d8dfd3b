import { DEEPEST } from '../formats/xml/parse-xml.js'
import { readLevel } from '../level/read-level.js'
import type { LevelNode } from '../level/tree.js'
import { writeLevel } from '../level/write-level.js'
import { withAgentStarts } from './agent-starts.js'
import { changeTree, type TreeChange } from './change-tree.js'
import { changedProps, described, type Props } from './check-props.js'
import type { LevelContent } from './contents.js'
import { keepPlace } from './keep-place.js'
import { followRenames, makeNamesUnique, titleOf, titleOfAll } from './names.js'
import type { Store } from './store.js'
import { unreadIn } from './unread.js'

/** A node that is not in the level yet. */
export interface NewNode {
  readonly type: string
  readonly props?: Props
  readonly children?: readonly NewNode[]
}

/** Where nodes go. */
export interface Destination {
  /** Default the level itself. */
  readonly parent?: string
  /** The child that they go before. Default after the last. */
  readonly before?: string
}

const depthOf = (nodes: readonly LevelNode[]): number =>
  nodes.reduce((most, { children }) => Math.max(most, 1 + depthOf(children)), 0)

/** The edits of a level's tree. Each throws, with nothing changed, where a file could not hold its result. */
export class LevelEdits {
  private made = 0

  constructor(private readonly store: Store) {}

  setProps(ids: readonly string[], changes: (node: LevelNode) => Props, label?: string): true {
    const [props, keys, nodes] = [new Map<string, Props>(), new Set<string>(), [] as LevelNode[]]
    for (const id of ids) {
      const node = this.store.index.node(id)
      if (!node) throw new Error('That is no longer in the level.')
      const given = changes(node)
      const after = changedProps(node.type, node.props, given, described(node.type, this.store.game.components).props)
      if (after === node.props) continue
      props.set(id, after)
      nodes.push(node)
      for (const key in given) keys.add(key)
    }
    followRenames(props, this.store.index)
    this.apply(label ?? `Change ${[...keys].join(', ')} of ${titleOfAll(nodes)}`, { props })
    return true
  }

  add(given: readonly NewNode[], to: Destination, verb: string): string[] {
    const nodes = given.map((node) => this.make(node))
    if (nodes.length === 0) return []
    makeNamesUnique(nodes, this.store.index)
    return this.apply(`${verb} ${titleOfAll(nodes)}`, { insert: [this.insertion(nodes, to)] }, nodes)
  }

  duplicate(ids: readonly string[]): string[] {
    const { index } = this.store
    const originals = index.outermost(ids)
    const copies = originals.map((node) => this.make(node))
    makeNamesUnique(copies, index)
    const groups = new Map<string | undefined, { last: LevelNode; nodes: LevelNode[] }>()
    originals.forEach((last, i) => {
      const parent = index.parentOf(last.id)
      const nodes = groups.get(parent)?.nodes ?? []
      nodes.push(copies[i])
      groups.set(parent, { last, nodes })
    })
    const insert = Array.from(groups, ([parent, { last, nodes }]) => {
      const siblings = index.childrenOf(parent)
      return { parent, before: siblings[siblings.indexOf(last) + 1], nodes }
    })
    const made = this.apply(`Duplicate ${titleOfAll(originals)}`, { insert }, copies)
    this.warnOfUnread(originals, 'The copy does not have it.')
    return made
  }

  remove(ids: readonly string[], verb: string): true {
    const remove = this.store.index.outermost(ids)
    this.apply(`${verb} ${titleOfAll(remove)}`, { remove })
    this.warnOfUnread(remove, 'It has gone too. Undo to bring it back.')
    return true
  }

  reparent(ids: readonly string[], to: Destination): true {
    const { index, game } = this.store
    const nodes = index.outermost(ids)
    const [line, moved] = [index.lineOf(to.parent), new Set(nodes)]
    const looped = line.find((node) => moved.has(node))
    if (looped) throw new Error(`${titleOf(looped)} cannot go inside itself.`)
    const insertion = this.insertion(nodes, to)
    const siblings = index.childrenOf(to.parent)
    const end = insertion.before ? siblings.indexOf(insertion.before) : siblings.length
    const start = siblings.indexOf(nodes[0])
    const inPlace = start >= 0 && nodes.every((node, i) => siblings[start + i] === node)
    if (nodes.length === 0 || (inPlace && end >= start && end <= start + nodes.length)) return true

    const props = new Map<string, Props>()
    const into = this.placed(line)
    const bent = nodes.filter(
      (node) => !keepPlace(node, [this.placed(index.lineOf(index.parentOf(node.id))), into], props, game.components),
    )
    this.apply(`Move ${titleOfAll(nodes)} in the outline`, { props, remove: nodes, insert: [insertion] })
    if (bent.length > 0)
      this.store.tell('warning', `The shape of ${titleOfAll(bent)} changed, since a parent is not scaled evenly.`)
    return true
  }

  copy(ids: readonly string[]): string {
    const nodes = this.store.index.outermost(ids)
    return nodes.length > 0 ? new TextDecoder().decode(writeLevel({ nodes }, this.store.game)) : ''
  }

  /** Takes a level, or lines from one. */
  paste(text: string, to: Destination): string[] {
    if (!text.trimStart().startsWith('<')) throw new Error('There is nothing to paste. Copy a part of a level first.')
    const xml = /<level[\s/>]/.test(text) ? text.trim() : `<level>${text}</level>`
    const { tree, problems } = readLevel(xml, { ...this.store.game, file: 'clipboard' })
    const mistake = problems.find(({ level }) => level === 'error')
    if (!tree || mistake) throw new Error(`Nothing was pasted: ${mistake?.message}`)
    return this.add(tree.nodes, to, 'Paste')
  }

  private make({ type, props = {}, children = [] }: NewNode): LevelNode {
    const description = described(type, this.store.game.components)
    if (description.children === false && children.length > 0) throw new Error(`<${type}> cannot hold anything.`)
    return {
      // No id that was read starts with a plus.
      id: `+${++this.made}`,
      type,
      props: changedProps(type, {}, props, description.props),
      children: children.map((child) => this.make(child)),
    }
  }

  private placed(line: readonly LevelNode[]): LevelNode[] {
    const { store } = this
    return withAgentStarts(line, (graph) => store.state.graphs.get(store.graphUrlOf(graph)) ?? [])
  }

  private insertion(nodes: LevelNode[], { parent, before }: Destination): NonNullable<TreeChange['insert']>[number] {
    const { index, game } = this.store
    const holder = index.node(parent)
    if (parent !== undefined && !holder) throw new Error('The parent is no longer in the level.')
    if (holder && described(holder.type, game.components).children === false)
      throw new Error(`<${holder.type}> cannot hold anything. Put it beside it.`)
    if (1 + index.lineOf(parent).length + depthOf(nodes) > DEEPEST)
      throw new Error(`A level cannot be nested more than ${DEEPEST} deep.`)
    return { parent, before: index.parentOf(before!) === parent ? index.node(before) : undefined, nodes }
  }

  private warnOfUnread(nodes: readonly LevelNode[], result: string): void {
    const { store } = this
    const type = unreadIn(nodes, store.contentOf(store.state.url) as LevelContent, store.game.components)
    if (type) store.tell('warning', `A <${type}> inside ${titleOfAll(nodes)} could not be read. ${result}`)
  }

  private apply(label: string, change: TreeChange, selected?: readonly LevelNode[]): string[] {
    const selection = selected?.map(({ id }) => id)
    this.store.commitTree(label, changeTree(this.store.index, change), selection && { selection })
    return selection ?? []
  }
}
