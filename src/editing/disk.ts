import { toError } from '../formats/describe.js'
import { sameBytes } from '../formats/same-bytes.js'
import { keepUnchanged } from '../level/keep-unchanged.js'
import {
  brokenContent,
  convertedSettings,
  encode,
  isHandwritten,
  levelContent,
  readContent,
  type Content,
} from './contents.js'
import type { Drafts } from './drafts.js'
import { extensionOf, fileNameOf } from './file-names.js'
import type { EditorFiles, StoredFile } from './files.js'
import { allOf } from './names.js'
import { RESTORING, type Conflict } from './state.js'
import type { OpenFile, Store } from './store.js'

/** The revision of a file that could not be read. No file has it. */
const UNREAD = ''

const MESSAGES = {
  changed: 'has changed on disk since you began to edit it.',
  handwritten: 'has comments or code. Saving keeps only its nodes and links.',
}

/** Keeps the open files and those on disk in step. One task runs at a time, so that a save never meets its own write. */
export class Disk {
  private last: Promise<unknown> = Promise.resolve()
  private readonly asked = new Set<string>()
  /** The revision that the user was last asked about, by URL. */
  private readonly theirs = new Map<string, string | undefined>()
  /** The files that have comments or code on disk. */
  private readonly handwritten = new Set<string>()

  constructor(
    private readonly store: Store,
    private readonly files: EditorFiles,
    private readonly drafts: Drafts | undefined,
  ) {}

  /** Resolves when every task so far, and each that it led to, is over. */
  async settled(): Promise<void> {
    for (let last; last !== this.last;) await (last = this.last)
  }

  openLevel(src: string): void {
    this.open('level', src, async () => {
      const stored = await this.files.read(src)
      const converted = stored && convertedSettings(stored.bytes, src, this.store.game)
      if (!converted) return this.take('level', src, stored)
      const url = src.replace(/(\.\w+)?([?#].*)?$/, extensionOf(src) === 'xml' ? '.level.xml' : '.xml')
      const [beside, [from, to]] = [await this.files.read(url), [src, url].map(fileNameOf)]
      const message = beside ? `Opened ${to}, which is what ${from} is saved as.` : `${from} will be saved as ${to}.`
      this.store.publish({ url, notice: { level: 'info', message } })
      await this.take('level', url, beside, beside ? undefined : converted)
    })
  }

  openGraph(url: string): void {
    this.open('graph', url, async () => this.take('graph', url, await this.files.read(url)))
  }

  /** Looks for changes from outside. */
  refresh(): Promise<void> {
    return this.queue(async () => {
      for (const [url, file] of this.store.files) {
        try {
          const revision = await this.files.revisionOf?.(url)
          // A conflict whose edits have been undone is over, whatever the disk now holds.
          const known = this.theirs.has(url)
            ? revision === this.theirs.get(url) && this.store.isDirty(url)
            : revision === file.revision
          if (this.files.revisionOf && !known) await this.compare(url)
        } catch {
          // The server may be restarting. A save will say so if it lasts.
        }
      }
    })
  }

  save(): Promise<boolean> {
    return this.queue(() => this.write())
  }

  resolve(url: string, keep: 'mine' | 'theirs'): Promise<boolean> {
    return this.queue(async () => {
      const conflict = this.store.state.conflicts.find((each) => each.url === url)
      const file = this.store.files.get(url)
      if (!conflict || !file) return true
      if (keep === 'theirs') {
        try {
          const stored = await this.files.read(url)
          this.reload(url, stored, await readContent(file.first.kind, stored?.bytes, url, this.store.game))
          return true
        } catch (error) {
          this.store.tell('error', `${fileNameOf(url)} could not be read: ${toError(error).message}`)
          return false
        }
      }
      if (conflict.kind === 'changed') Object.assign(file, { revision: this.theirs.get(url), saved: undefined })
      else this.handwritten.delete(url)
      this.setConflict(url, undefined)
      return this.write()
    })
  }

  private queue<T>(task: () => Promise<T>): Promise<T> {
    const result = this.last.then(task)
    this.last = result.catch(() => {})
    return result
  }

  private open(kind: Content['kind'], url: string, read: () => Promise<void>): void {
    if (this.asked.has(url)) return
    this.asked.add(url)
    void this.queue(read).catch((error: unknown) => {
      const [at, first] = [kind === 'level' ? this.store.state.url : url, brokenContent(kind, url, error)]
      this.store.files.set(at, { first, saved: first, revision: UNREAD })
      this.store.publish()
    })
  }

  /** Opens a file, with the edits that its draft holds. */
  private async take(kind: Content['kind'], url: string, stored?: StoredFile, given?: Content): Promise<void> {
    const { store } = this
    const first = given ?? (await readContent(kind, stored?.bytes, url, store.game))
    const draft = this.drafts?.read(url, (message) => store.tell('warning', message))
    const restored =
      draft && !sameBytes(draft.bytes, first.source) && (await readContent(kind, draft.bytes, url, store.game))
    const file = { first, saved: first, revision: stored?.revision }
    store.files.set(url, file)
    if (kind === 'graph' && stored && isHandwritten(stored.bytes)) this.handwritten.add(url)
    if (!restored || restored.broken) return store.publish()
    if (stored && draft.revision !== stored.revision) {
      Object.assign(file, { revision: draft.revision, saved: undefined })
      this.setConflict(url, 'changed', stored.revision)
    }
    const message = `Restored your unsaved edits to ${fileNameOf(url)}. Undo to drop them.`
    store.commit(RESTORING, url, restored, { notice: { level: 'info', message } })
  }

  private async compare(url: string): Promise<void> {
    const { store } = this
    const file = store.files.get(url)!
    const stored = await this.files.read(url)
    if (!stored) {
      if (file.revision && !store.contentOf(url)!.broken)
        store.tell('warning', `${fileNameOf(url)} is no longer on disk. Save to write it again.`)
      // What is open may now be the only copy.
      Object.assign(file, { revision: undefined }, store.contentOf(url)!.broken || { saved: undefined })
      return this.setConflict(url, undefined)
    }
    // A change that has been taken back, as by switching branches twice.
    if (stored.revision === file.revision && store.isDirty(url)) return this.setConflict(url, undefined)
    const theirs = await readContent(file.first.kind, stored.bytes, url, store.game)
    const mine = store.contentOf(url)!
    if (!mine.broken && sameBytes(stored.bytes, encode(mine))) {
      Object.assign(file, { revision: stored.revision, saved: mine })
      this.setConflict(url, undefined)
    } else if (store.isDirty(url)) this.setConflict(url, 'changed', stored.revision)
    // Some editors empty a file before they write it.
    else if (!store.inGesture && stored.bytes.length > 0) this.reload(url, stored, theirs)
  }

  private reload(url: string, stored: StoredFile | undefined, read: Content): void {
    const name = fileNameOf(url)
    const { nodes } = this.store.state.tree
    const theirs =
      read.kind === 'level' ? { ...read, tree: { ...read.tree, nodes: keepUnchanged(nodes, read.tree.nodes) } } : read
    Object.assign(this.store.files.get(url)!, { revision: stored?.revision, saved: theirs })
    if (theirs.kind === 'graph' && isHandwritten(theirs.source)) this.handwritten.add(url)
    else this.handwritten.delete(url)
    const notice = { level: 'info', message: `Reloaded ${name}.` } as const
    const selection = theirs.kind === 'level' ? this.selectionAsRead(url) : this.store.state.selection
    this.store.commit(`Reload ${name}`, url, theirs, { notice, selection })
    this.setConflict(url, undefined)
  }

  /** A node keeps its id through edits, but a reading gives it the one that its name or its props make. */
  private selectionAsRead(url: string): readonly string[] {
    const { selection, tree } = this.store.state
    if (selection.length === 0) return selection
    const read = allOf(levelContent(encode(this.store.contentOf(url)!), url, this.store.game).tree.nodes)
    const ids = new Map(allOf(tree.nodes).map(({ id }, i) => [id, read.at(i)?.id]))
    return selection.flatMap((id) => ids.get(id) ?? [])
  }

  private async write(): Promise<boolean> {
    const { store } = this
    const named = new Set([store.state.url, ...store.graphUrls])
    // The level goes last, so that it never names a graph that is missing. Later edits are left for the next save.
    const due = [...store.files]
      .filter(([url, { revision }]) => store.isDirty(url) || (revision === undefined && named.has(url)))
      .map(([url, file]) => ({ url, file, content: store.contentOf(url)! }))
      .filter(({ content }) => !content.broken)
      .toReversed()
    let whole = store.state.status === 'ready'
    // The edits that a question was about may have been undone.
    for (const { url, kind } of store.state.conflicts) if (kind === 'handwritten') this.setConflict(url, undefined)
    store.publish({ saving: true })
    for (const { url, file, content } of due) {
      try {
        if (!this.theirs.has(url)) await this.writeFile(url, file, content)
        whole &&= file.saved === content && file.revision !== undefined
      } catch (error) {
        whole = false
        store.tell('error', `${fileNameOf(url)} was not saved: ${toError(error).message}`)
      }
    }
    const message = `Saved ${due.map(({ url }) => fileNameOf(url)).join(' and ')}.`
    // A new list has the user asked again about a conflict that was put off.
    const conflicts = store.state.conflicts.length > 0 ? [...store.state.conflicts] : store.state.conflicts
    store.publish({ saving: false, conflicts, ...(whole && due.length > 0 && { notice: { level: 'info', message } }) })
    return whole
  }

  private async writeFile(url: string, file: OpenFile, content: Content): Promise<void> {
    const bytes = encode(content)
    if (this.handwritten.has(url) && !isHandwritten(bytes)) return this.setConflict(url, 'handwritten')
    let revision = await this.files.write(url, bytes, file.revision)
    if (revision === undefined) await this.compare(url)
    // It had only been deleted, so nobody's work is in the way.
    if (!this.theirs.has(url) && (revision ?? file.revision) === undefined)
      revision = await this.files.write(url, bytes, undefined)
    if (revision === undefined) return
    Object.assign(file, { revision, saved: content })
    if (content.kind === 'graph' && isHandwritten(bytes)) this.handwritten.add(url)
    // An edit may have mended a mistake, or moved its line.
    if (content.kind === 'level' && content.problems.length > 0)
      content.problems = levelContent(bytes, url, this.store.game).problems
    this.setConflict(url, undefined)
  }

  private setConflict(url: string, kind: Conflict['kind'] | undefined, revision?: string): void {
    if (kind === 'changed') this.theirs.set(url, revision)
    else this.theirs.delete(url)
    const before = this.store.state.conflicts
    const conflicts = before.filter((each) => each.url !== url)
    if (kind) conflicts.push({ url, kind, message: `${fileNameOf(url)} ${MESSAGES[kind]}` })
    this.store.publish(kind || conflicts.length !== before.length ? { conflicts } : {})
  }
}
