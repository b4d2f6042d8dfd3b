import type { Object3D } from 'three'
import { Overlays, type OverlayKind } from '../../src/diagnostics/overlays/overlays.js'
import { Profiler } from '../../src/diagnostics/profiler.js'
import type { Engine } from '../../src/kernel/engine.js'
import { Signal } from '../../src/kernel/signal.js'
import { Priority, type Task } from '../../src/kernel/task.js'
import { Deck } from './deck.js'

/** What the inspector does to a game, so that it can be undone when the inspector goes. */
export class Controls {
  readonly profiler: Profiler
  readonly overlays: Overlays
  readonly deck: Deck
  /** Something has happened that should show at once. */
  readonly changed = new Signal()
  private readonly switchedOn = new Set<OverlayKind>()
  private readonly suspended = new Set<Task>()
  /** By id, so that none is kept alive: whether each object that was hidden or shown was visible before. */
  private readonly wasVisible = new Map<number, boolean>()
  private timeScale: { before: number; chosen: number } | undefined
  private readonly stopProfiler: () => void
  private readonly stopWatching: () => void
  private release: (() => void) | undefined

  constructor(readonly engine: Engine) {
    this.profiler = engine.system(Profiler)
    this.overlays = engine.system(Overlays)
    this.deck = new Deck(this)
    this.stopProfiler = this.profiler.start()
    // A game that is stepped by hand is looked at straight afterwards, as by a screenshot.
    const postRender = (): void => void (engine.manual && this.changed.emit())
    const task = engine.tasks.add({ name: 'inspector', priority: Priority.last, postRender })
    this.stopWatching = () => task.stop()
  }

  /** Does something for the user, and shows the result. */
  act(work: () => void): void {
    work()
    this.changed.emit()
  }

  pause(): void {
    this.act(() => (this.release ??= this.engine.holdPause()))
  }

  /** The game stays paused while its `paused` prop or a menu holds it. */
  resume(): void {
    this.release?.()
    this.release = undefined
    this.act(() => this.engine.resume())
  }

  step(ticks: number): void {
    this.pause()
    this.act(() => this.engine.step(ticks))
  }

  setTimeScale(chosen: number): void {
    const { engine, timeScale } = this
    this.timeScale = { before: timeScale?.chosen === engine.timeScale ? timeScale.before : engine.timeScale, chosen }
    this.act(() => (engine.timeScale = chosen))
  }

  runTask(task: Task, on: boolean): void {
    this.suspended[on ? 'delete' : 'add'](task)
    this.act(() => (on ? task.resume() : task.suspend()))
  }

  toggleVisible(object: Object3D): void {
    if (this.wasVisible.get(object.id) === !object.visible) this.wasVisible.delete(object.id)
    else this.wasVisible.set(object.id, object.visible)
    this.act(() => (object.visible = !object.visible))
  }

  showOverlay(kind: OverlayKind, on: boolean): void {
    this.switchedOn[on ? 'add' : 'delete'](kind)
    this.act(() => this.overlays.set(kind, on))
  }

  dispose(): void {
    this.deck.dispose()
    this.release?.()
    this.stopWatching()
    this.stopProfiler()
    for (const kind of this.switchedOn) this.overlays.set(kind, false)
    const { engine, timeScale, wasVisible } = this
    if (engine.disposed) return
    // A time scale that the game has set since is the game's.
    if (timeScale?.chosen === engine.timeScale) engine.timeScale = timeScale.before
    for (const task of this.suspended) if (!task.error && !task.options.suspended) task.resume()
    for (const [id, visible] of wasVisible) {
      const object = engine.scene.getObjectById(id)
      if (object) object.visible = visible
    }
  }
}
