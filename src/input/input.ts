import { is, SavedState } from '../contracts/saved.js'
import type { Messages } from '../kernel/bus.js'
import type { Engine } from '../kernel/engine.js'
import { Residue } from '../kernel/residue.js'
import { Action, type ActionState } from './action.js'
import { ActionNames } from './action-names.js'
import { codeFault, DEFAULT_BINDINGS, mayBeRareKey, type ActionName } from './bindings.js'
import { Gamepads, padsOfPage } from './gamepads.js'
import { KeyboardAndMouse } from './keyboard-and-mouse.js'
import { PointerLock } from './pointer-lock.js'
import { TouchControls } from './touch-controls.js'

export interface ActionListener {
  onPress?: () => void
  onRelease?: () => void
  /** Whether it is heard while the game is paused. Default true for `pause` and the game's own actions. */
  whilePaused?: boolean
}

/** A listener's action, and whether it has heard a press and so is owed the release. */
interface Hearer {
  readonly name: string
  heard: boolean
}

/** Turns keys, buttons, sticks and touches into actions, which reach the game through the journal. */
export class Input {
  /** @internal Null where there is no page. */
  readonly pointer: PointerLock | null = null
  /** @internal Null where there is no page. */
  readonly touch: TouchControls | null = null
  /** @internal Open menus, newest last. Each is offered the gamepad's presses, and says whether it took one. */
  readonly menus: ((code: string) => boolean)[] = []
  /** How fast the right stick turns the view, as a multiple of the usual speed. */
  stickLookSpeed = 1
  /** @internal Mouse movement that nothing has used yet, in pixels. */
  readonly mouse = { x: 0, y: 0 }
  private readonly codes = new Map<string, readonly string[]>(Object.entries(DEFAULT_BINDINGS))
  private readonly rebound = new Map<string, readonly string[]>()
  private readonly actions = new Map<string, Action>()
  /** @internal The actions that the game has asked for. The keys of the others keep their meaning in the page. */
  readonly used = new Set<string>()
  /** @internal Rises whenever `inUse` may have changed. */
  revision = 0
  /** The actions that were asked for with `action`, whose readers never say that they have gone. */
  private readonly polled = new Set<string>()
  /** How far down each key and button is. */
  private readonly levels = new Map<string, number>()
  /** How far the on-screen controls are pushing each action. */
  private readonly touched = new Map<string, number>()
  /** The level last posted for each action. */
  private readonly posted = new Map<string, number>()
  private readonly hearers = new Set<Hearer>()
  private capturing: ((code: string) => void) | undefined
  private readonly listening = new AbortController()

  /** @internal */
  constructor(private readonly engine: Engine) {
    engine.bus.on('action', ({ name, value }) => {
      const edge = this.state(name).set(value)
      if (edge) engine.bus.send(`${edge}:${name}`)
    })
    engine.system(Residue).add('actions', { read: () => this.heldLevels(), write: (held) => this.holdLevels(held) })
    // What a playback left down comes up, and what the player pressed during it goes down.
    engine.journal.released.add(() => {
      for (const name of new Set([...this.actions.keys(), ...this.posted.keys()])) {
        const value = this.posted.get(name) ?? 0
        if (value !== this.state(name).level) engine.journal.post('action', { name, value })
      }
    })
    engine.system(SavedState).add({
      key: 'input',
      shape: is.record(is.number),
      save: () => {
        const held = [...this.actions.keys()].filter((name) => this.state(name).level > 0).toSorted()
        return Object.fromEntries(held.map((name) => [name, this.state(name).level]))
      },
      restore: (levels = {}) => this.restore(levels),
    })
    engine.systems.provide({ name: 'actions' }, new ActionNames(() => [...Object.keys(this.bindings), ...this.used]))
    const canvas = engine.renderer?.domElement
    if (!canvas?.ownerDocument) return
    const { signal } = this.listening
    this.pointer = new PointerLock(canvas, signal, () => this.escaped())
    new KeyboardAndMouse(this, canvas, this.pointer).listen(signal)
    const touch = (this.touch = new TouchControls(this, engine, canvas, signal))
    const pads = new Gamepads(this, engine, padsOfPage(canvas, this.pointer))
    engine.loop.poll.add(() => {
      pads.poll()
      touch.poll()
    })
  }

  /** The keys and buttons of every action, as plain data that can be stored and given back to `bind`. */
  get bindings(): Record<string, string[]> {
    return Object.fromEntries([...this.codes, ...this.rebound].map(([name, codes]) => [name, [...codes]]))
  }

  /** Whether this game has the pointer locked. */
  get locked(): boolean {
    return this.pointer?.locked ?? false
  }

  /** Frees the pointer, without counting as a press of Esc. */
  unlock(): void {
    this.pointer?.release()
  }

  /** Replaces an action's keys and buttons. With no list, it gets its default ones back. */
  bind(name: ActionName, codes?: readonly string[]): void {
    if (codes) this.rebound.set(name, this.checked(name, codes))
    else this.rebound.delete(name)
    this.repost(name)
  }

  /**
   * Resolves with the next key or button that is pressed, which triggers no action. It suits a rebinding menu.
   * It never resolves once `signal` has aborted, or another capture has begun.
   */
  capture({ signal }: { signal?: AbortSignal } = {}): Promise<string> {
    return new Promise((resolve) => {
      if (signal?.aborted) return
      this.capturing = resolve
      const cancel = (): void => {
        if (this.capturing === resolve) this.capturing = undefined
      }
      signal?.addEventListener('abort', cancel, { once: true })
    })
  }

  action(name: ActionName): ActionState {
    if (!this.polled.has(name)) this.revision++
    this.polled.add(name)
    return this.watch(name)
  }

  /** @internal An action's state for one that `listen`s to it, and so has a use for it only meanwhile. */
  watch(name: ActionName): ActionState {
    this.used.add(name)
    return this.state(name)
  }

  /** @internal The actions that something reads now, in the order in which the game first asked for them. */
  inUse(): string[] {
    const heard = new Set(Array.from(this.hearers, ({ name }) => name))
    return [...this.used].filter((name) => heard.has(name) || this.polled.has(name))
  }

  /** @internal Sets the keys that an action has until the player rebinds it. */
  declare(name: ActionName, codes: readonly string[]): void {
    this.codes.set(name, this.checked(name, codes))
    // The key that holds it may no longer release it. One that is down already begins no press: it may have mounted the listener.
    if (this.posted.get(name)) this.repost(name)
  }

  /** @internal A `hearer` that comes back, as from behind Suspense, is given the release that it has missed. */
  listen(hearer: Hearer, listener: { readonly current: ActionListener }): () => void {
    const { bus, loop } = this.engine
    const { name } = hearer
    if (hearer.heard) loop.defer(() => void (this.state(name).level === 0 && bus.send(`release:${name}`)))
    this.hearers.add(hearer)
    this.revision++
    const stopPress = bus.on(`press:${name}`, () => {
      const { whilePaused = name === 'pause' || !(name in DEFAULT_BINDINGS), onPress } = listener.current
      hearer.heard = loop.ticking || whilePaused
      if (hearer.heard) onPress?.()
    })
    const stopRelease = bus.on(`release:${name}`, () => {
      if (hearer.heard) listener.current.onRelease?.()
      hearer.heard = false
    })
    const forget = this.engine.system(Residue).add(`hearing ${name}`, {
      read: () => hearer.heard || undefined,
      write: (value) => (hearer.heard = value === true),
    })
    return () => {
      forget()
      this.hearers.delete(hearer)
      this.revision++
      stopPress()
      stopRelease()
    }
  }

  /** @internal A device reports a key or button. Returns whether the game has a use for it. */
  report(code: string, level: number): boolean {
    const { capturing } = this
    if (capturing && level > 0) {
      this.capturing = undefined
      capturing(code)
      return true
    }
    if (level > 0) this.levels.set(code, level)
    else this.levels.delete(code)
    for (const name of this.boundTo(code)) this.repost(name)
    return this.wants(code)
  }

  /** @internal An on-screen control reports the action that it stands for. */
  drive(name: string, level: number): void {
    this.touched.set(name, level)
    this.repost(name)
  }

  /** @internal The actions that a key or button triggers. */
  boundTo(code: string): string[] {
    return [...new Set([...this.codes.keys(), ...this.rebound.keys()])].filter((name) =>
      this.codesOf(name).includes(code),
    )
  }

  /** @internal Whether an action that the game uses is bound to the code. */
  wants(code: string): boolean {
    return this.boundTo(code).some((name) => this.used.has(name))
  }

  /** @internal */
  get isCapturing(): boolean {
    return this.capturing !== undefined
  }

  /** @internal */
  isDown(code: string): boolean {
    return this.levels.has(code)
  }

  /** @internal Focus has gone, and the releases will go with it. */
  releaseAll(): void {
    for (const code of this.levels.keys()) this.report(code, 0)
    for (const name of this.touched.keys()) this.drive(name, 0)
  }

  /** @internal */
  dispose(): void {
    this.pointer?.release()
    this.listening.abort()
  }

  /** The browser keeps the Esc that ends a pointer lock to itself, so the game is told of it here. */
  private escaped(): void {
    this.releaseAll()
    if (this.engine.paused) return
    this.report('Escape', 1)
    this.report('Escape', 0)
  }

  private restore(levels: Record<string, number>): void {
    for (const action of this.actions.values()) action.reset(0)
    for (const [name, level] of Object.entries(levels)) this.state(name).reset(level)
    for (const hearer of this.hearers) hearer.heard = this.state(hearer.name).level > 0
    this.mouse.x = this.mouse.y = 0
    if (!this.pointer) return
    // A player's hands are not where they were, so the next tick hears what they hold now.
    this.posted.clear()
    for (const [name, { level }] of this.actions) this.posted.set(name, level)
    for (const { type, payload } of this.engine.journal.waiting) {
      const action = type === 'action' ? (payload as Messages['action'] | undefined) : undefined
      if (action) this.posted.set(action.name, action.value)
    }
    for (const name of this.posted.keys()) this.repost(name)
  }

  private state(name: string): Action {
    const action = this.actions.get(name) ?? new Action(this.engine)
    this.actions.set(name, action)
    return action
  }

  private heldLevels(): Record<string, number> {
    return Object.fromEntries([...this.actions].flatMap(([name, { level }]) => (level > 0 ? [[name, level]] : [])))
  }

  private holdLevels(held: unknown): void {
    for (const action of this.actions.values()) action.reset(0)
    for (const [name, level] of Object.entries(held ?? {})) this.state(name).reset(Number(level) || 0)
  }

  private codesOf(name: string): readonly string[] {
    return this.rebound.get(name) ?? this.codes.get(name) ?? []
  }

  private repost(name: string): void {
    const value = Math.max(this.touched.get(name) ?? 0, ...this.codesOf(name).map((code) => this.levels.get(code) ?? 0))
    if (value === (this.posted.get(name) ?? 0)) return
    this.posted.set(name, value)
    this.engine.journal.post('action', { name, value })
  }

  private checked(name: string, codes: readonly string[]): string[] {
    return [codes].flat().filter((code) => {
      const fault = codeFault(code)
      if (fault) this.engine.log.once('error', `Cannot bind the action "${name}": ${fault}`)
      return !fault || mayBeRareKey(code)
    })
  }
}
