import type { BakeKind } from '../contracts/baker.js'
import type { ComponentDescriptions } from '../contracts/descriptions.js'
import { toError } from '../formats/describe.js'
import { resolvePath } from '../level/descriptions/paths.js'
import type { ShaderMaterials } from '../level/read-level.js'
import type { LevelNode } from '../level/tree.js'
import { bake } from './bake.js'
import type { Props } from './check-props.js'
import { encode } from './contents.js'
import { Disk } from './disk.js'
import { downloadFiles } from './download-files.js'
import { Drafts, type DraftStorage } from './drafts.js'
import { exportJsx, type JsxOptions } from './export-jsx.js'
import { encodePath, pathFrom } from './file-names.js'
import type { EditorFiles } from './files.js'
import { GraphEdits } from './graph-edits.js'
import { keepDrafts } from './keep-drafts.js'
import { LevelEdits, type Destination, type NewNode } from './level-edits.js'
import type { EditState, Notice, ToolState } from './state.js'
import { Store, type Gesture } from './store.js'

export type { Conflict, EditState, Notice, Tool, ToolState } from './state.js'
export type { Destination, Gesture, NewNode, Props }

/** How often the disk is asked for changes, in milliseconds. */
const POLL = 1000

export interface EditSessionOptions {
  /** The level's URL. Where there is no such file, the level starts empty. */
  readonly src: string
  /** Default `downloadFiles()`. */
  readonly files?: EditorFiles
  readonly components?: ComponentDescriptions
  readonly shaders?: ShaderMaterials
  /** Where unsaved edits are kept, or false for nowhere. Default `localStorage`. */
  readonly drafts?: DraftStorage | false
}

/**
 * A level that is being edited. No command throws: one that is refused changes nothing, returns false or no ids, and
 * says why in `state.notice`. Where a command's `ids` are left out, it acts on the selection.
 */
export class EditSession {
  readonly files: EditorFiles
  readonly components: ComponentDescriptions | undefined
  /** The commands for navigation graphs. */
  readonly nav: GraphEdits
  private readonly src: string
  private readonly store: Store
  private readonly edits: LevelEdits
  private readonly drafts: Drafts | undefined
  private readonly disk: Disk
  private clipboard = ''
  private stopBake: AbortController | undefined

  /** Has no effect until `start` or `open`, so it may be made while rendering. */
  constructor({ src, files = downloadFiles(), components, shaders, drafts }: EditSessionOptions) {
    this.src = src
    this.files = files
    this.components = components
    this.store = new Store(src, { components, shaders })
    this.edits = new LevelEdits(this.store)
    this.nav = new GraphEdits(this.store)
    this.drafts = drafts === false ? undefined : new Drafts(files.project, drafts)
    this.disk = new Disk(this.store, files, this.drafts)
    this.subscribe(() => this.store.graphUrls.forEach((url) => this.disk.openGraph(url)))
  }

  get state(): EditState {
    return this.store.state
  }

  /** With `subscribe`, for `useSyncExternalStore`. */
  readonly getState = (): EditState => this.store.state

  readonly subscribe = (listener: () => void): (() => void) => {
    this.store.listeners.add(listener)
    return () => void this.store.listeners.delete(listener)
  }

  /** Reads the level, once, and resolves when it and each graph that it names have been read. */
  open(): Promise<void> {
    this.disk.openLevel(this.src)
    return this.disk.settled()
  }

  /** Opens the level, keeps drafts and watches the disk, until the result is called. It may be started again. */
  start(): () => void {
    void this.open()
    const stopDrafts = this.drafts && keepDrafts(this.store, this.drafts)
    let looking: Promise<unknown> | undefined
    const timer = setInterval(() => void (looking ??= this.refresh().finally(() => (looking = undefined))), POLL)
    return () => {
      clearInterval(timer)
      stopDrafts?.()
      this.cancelBake()
    }
  }

  node(id: string | undefined): LevelNode | undefined {
    return this.store.index.node(id)
  }

  /** Undefined at the top of the level. */
  parentOf(id: string): LevelNode | undefined {
    return this.node(this.store.index.parentOf(id))
  }

  /** Those of `ids` that are not inside another of them, in the order of the file. */
  outermost(ids = this.state.selection): LevelNode[] {
    return this.store.index.outermost(ids)
  }

  /** How many nodes the level has, at every depth. */
  get size(): number {
    return this.store.index.size
  }

  /** Whether a drag or another gesture has yet to end. */
  get inGesture(): boolean {
    return this.store.inGesture
  }

  select(ids: readonly string[], mode: 'replace' | 'add' | 'toggle' = 'replace'): void {
    const selection = new Set(mode === 'replace' ? [] : this.state.selection)
    for (const id of ids) if (!selection.delete(id) || mode !== 'toggle') selection.add(id)
    this.store.publish({ selection: [...selection] })
  }

  setTools(changes: Partial<ToolState>): void {
    this.store.publish(changes)
  }

  tell(level: Notice['level'], message: string): void {
    this.store.tell(level, message)
  }

  /** Sets whole props, as the JSX takes them, on all the nodes or on none. `undefined` removes one. */
  setProps(ids: string | readonly string[], changes: Props | ((node: LevelNode) => Props), label?: string): boolean {
    const changesOf = typeof changes === 'function' ? changes : () => changes
    return !!this.store.attempt(() => this.edits.setProps([ids].flat(), changesOf, label))
  }

  /** Selects the new nodes and returns their ids, as `duplicate` and `paste` do. A name that is taken gets a number. */
  add(nodes: NewNode | readonly NewNode[], to: Destination = {}): string[] {
    return this.store.attempt(() => this.edits.add([nodes].flat(), to, 'Add')) ?? []
  }

  duplicate(ids = this.state.selection): string[] {
    return this.store.attempt(() => this.edits.duplicate(ids)) ?? []
  }

  remove(ids = this.state.selection): boolean {
    return !!this.store.attempt(() => this.edits.remove(ids, 'Delete'))
  }

  /** Also reorders. The nodes stay where they are in the world, unless they go to or from an `<Attach>`. */
  reparent(ids: readonly string[], to: Destination): boolean {
    return !!this.store.attempt(() => this.edits.reparent(ids, to))
  }

  /** Returns XML for the system's clipboard, and remembers it for `paste`. */
  copy(ids = this.state.selection): string {
    const text = this.store.attempt(() => this.edits.copy(ids)) ?? ''
    this.clipboard = text || this.clipboard
    return text
  }

  cut(ids = this.state.selection): string {
    const text = this.copy(ids)
    if (text) this.store.attempt(() => this.edits.remove(ids, 'Cut'))
    return text
  }

  /** `text` is a level or some of its elements. Default what was last copied. */
  paste(text = this.clipboard, to: Destination = {}): string[] {
    return this.store.attempt(() => this.edits.paste(text, to)) ?? []
  }

  /** Makes every edit until `end` into one step of the history, as for a drag. Gestures may nest. */
  begin(label: string): Gesture {
    return this.store.begin(label)
  }

  /** A gesture for edits that are made at once. */
  batch<T>(label: string, edits: () => T): T {
    const gesture = this.begin(label)
    try {
      return edits()
    } finally {
      gesture.end()
    }
  }

  undo(): void {
    this.store.travel('undo')
  }

  redo(): void {
    this.store.travel('redo')
  }

  /** Writes what was edited or is new. Where it resolves to false, `state.conflicts` or `state.notice` says why. */
  save(): Promise<boolean> {
    return this.disk.save()
  }

  /** Ends a conflict. `mine` saves over the file. `theirs` reloads it, which can be undone. */
  resolve(url: string, keep: 'mine' | 'theirs'): Promise<boolean> {
    return this.disk.resolve(url, keep)
  }

  /** Looks for changes on disk now. A file with no edits is reloaded, and one with edits becomes a conflict. */
  refresh(): Promise<void> {
    return this.disk.refresh()
  }

  /** The level's file, as saving would write it. */
  toBytes(): Uint8Array {
    const level = this.store.contentOf(this.state.url)
    return level ? encode(level) : new Uint8Array()
  }

  /** The text of a module whose component draws the level. */
  toJsx(options?: JsxOptions): string {
    return exportJsx(this.state.tree, this.state.url, this.components, options)
  }

  /** The URL that a path in a prop means. */
  urlOf(path: string): string {
    return resolvePath(path, this.state.url)
  }

  /** The path to put in a prop, for a URL such as `files.list` gives. */
  pathOf(url: string): string {
    return pathFrom(this.state.url, url)
  }

  /** Puts a file beside the level or in a folder there, replacing none, and resolves to the path to put in a prop. */
  async upload(name: string, bytes: Uint8Array): Promise<string | undefined> {
    try {
      if (!this.files.upload) throw new Error('this page cannot write files. Use "footlight edit".')
      return this.pathOf(await this.files.upload(this.urlOf(encodePath(name)), bytes))
    } catch (error) {
      return void this.tell('error', `${name} was not added: ${toError(error).message}`)
    }
  }

  /** Saves, bakes, and names the result in `src`. A level with no `<Lightmap>` or `<NavMesh>` is put inside one. */
  async bake(kind: BakeKind): Promise<boolean> {
    if (this.state.baking) return false
    this.stopBake = new AbortController()
    return bake(this, this.store, kind, this.stopBake.signal)
  }

  /** A view has compared the file of a `<Lightmap>` or a `<NavMesh>` with what is inside that. */
  setOutdated(id: string, outdated: boolean): void {
    const ids = this.state.outdated
    if (ids.includes(id) === outdated) return
    this.store.publish({ outdated: outdated ? [...ids, id] : ids.filter((each) => each !== id) })
  }

  cancelBake(): void {
    this.stopBake?.abort()
  }
}
