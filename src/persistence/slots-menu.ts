import { describe, toError } from '../formats/describe.js'
import type { Engine } from '../kernel/engine.js'
import { Signal } from '../kernel/signal.js'
import { haveDriversWait } from './have-drivers-wait.js'
import { SlotError } from './slots-error.js'
import { createSaveSlots, type SaveSlots, type SlotInfo } from './slots.js'

/** What `useSaveSlots` returns. Its calls run in order and never reject: each resolves with whether it worked. */
export interface SaveSlotControls {
  /** Newest first. Empty until they have been listed. */
  readonly slots: readonly SlotInfo[]
  /** Whether a call has yet to end. */
  readonly busy: boolean
  /** Why the latest call failed: a `SlotError`, or the engine's refusal of a save. */
  readonly error: Error | undefined
  /** Saves the game as it is now. */
  readonly save: (name: string, label?: string) => Promise<boolean>
  readonly load: (name: string) => Promise<boolean>
  readonly remove: (name: string) => Promise<boolean>
}

/** It outlives its components, which a load may remove. */
class Menu {
  view: SaveSlotControls = {
    slots: [],
    busy: false,
    error: undefined,
    save: (name, label) => {
      const now = this.loads === 0 ? this.engine.save() : undefined
      // Its failure is reported when its turn comes.
      now?.catch(() => {})
      return this.run(async () => this.store.write(name, await (now ?? this.engine.save()), label))
    },
    load: (name) => {
      this.loads++
      const loaded = this.run(() => this.load(name).finally(() => this.loads--))
      if (this.engine.loop.busy) haveDriversWait(this.engine, loaded)
      return loaded
    },
    remove: (name) => this.run(() => this.store.remove(name)),
  }
  private readonly changed = new Signal()
  private last: Promise<unknown> = Promise.resolve()
  private calls = 0
  private loads = 0

  constructor(
    private readonly engine: Engine,
    private readonly store: SaveSlots,
  ) {}

  readonly subscribe = (listener: () => void): (() => void) => this.changed.add(listener)

  async refresh(): Promise<void> {
    try {
      this.show({ slots: await this.store.list() })
    } catch (error) {
      this.show({ error: this.view.error ?? toError(error) })
    }
  }

  private async load(name: string): Promise<void> {
    const save = await this.store.read(name)
    if (save === undefined) throw new SlotError('empty', `Could not load the slot ${describe(name)}: it is empty.`)
    await this.engine.load(save)
  }

  private run(work: () => Promise<unknown>): Promise<boolean> {
    this.calls++
    this.show({ busy: true })
    const result = this.last.then(async () => {
      const error = await work().then(() => undefined, toError)
      if (error) this.engine.log.warn(error.message)
      await this.refresh()
      this.show({ error, busy: --this.calls > 0 })
      return !error
    })
    this.last = result
    return result
  }

  private show(changes: Partial<SaveSlotControls>): void {
    this.view = { ...this.view, ...changes }
    if (!this.engine.disposed) this.changed.emit()
  }
}

/** One engine's menus, so that all its components see the same slots. */
export class SlotMenus {
  private readonly menus = new Map<string, Menu>()

  constructor(private readonly engine: Engine) {}

  of(game: string): Menu {
    const menu = this.menus.get(game) ?? new Menu(this.engine, createSaveSlots(game))
    this.menus.set(game, menu)
    return menu
  }
}
