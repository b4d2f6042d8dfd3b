import { Quaternion, Vector3, type PerspectiveCamera } from 'three'
import { Leads } from '../contracts/leads.js'
import { RestoreOrder, SavedState, type Identities } from '../contracts/saved.js'
import { Input } from '../input/input.js'
import type { Engine } from '../kernel/engine.js'
import { Priority } from '../kernel/task.js'
import { atan2 } from '../math/portable.js'
import { inOrder } from '../scene/in-order.js'
import type { Blend } from '../scene/motion.js'
import { Stage } from '../scene/stage.js'
import { savedCameras, VIEW, type SavedCameras } from './saved-shots.js'
import { Shot, View } from './shot.js'

/** A shot that is fading in over the layers below it. Both times are in ticks. */
interface Layer {
  shot: Shot
  age: number
  readonly length: number
}

/** After the player and the bodies have moved. */
const PRIORITY = Priority.afterPhysics + 100
const TRUE_POSE: Blend = { alpha: 1 }

const mixed = new View()
const drawn = new View()
const weight = { alpha: 0 }
const right = new Vector3()

/**
 * Decides which shot has the game's camera, and blends between them. With no camera component active it leaves the
 * camera alone. A change adds a layer over those that are still blending, so an interruption makes no jump.
 */
export class Director {
  /** The first-person player's view, which any active camera overrides. */
  player: Shot | null = null
  /** The active shots, latest last. */
  private readonly active: Shot[] = []
  private readonly activated = new Set<Shot>()
  private readonly layers: Layer[] = []
  /** Where the camera was found. It goes back there when there is no player. */
  private readonly home = new Shot()
  private readonly written = new Quaternion()
  private readonly facing = { yaw: 0 }
  private unsettled = false

  constructor(private readonly engine: Engine) {
    const { loop, tasks } = engine
    const { mouse } = engine.system(Input)
    // What the mouse did during a cutscene must not turn the player afterwards.
    const dropMouse = (): void => void (this.directing && (mouse.x = mouse.y = 0))
    // Its blend of the camera must come before ours.
    engine.system(Stage)
    loop.poll.add(() => (this.settle(), this.notice()))
    loop.beforeTick.add(dropMouse)
    tasks.add({ name: 'cameras', priority: PRIORITY, tick: (step) => this.tick(step) })
    tasks.add({ name: 'cameras drawn', priority: Priority.first + 1, update: () => (dropMouse(), this.show(loop)) })
    tasks.add({ name: 'cameras restored', priority: Priority.last - 1, postRender: () => this.show(TRUE_POSE) })
    // What a camera follows or avoids may have arrived after the camera did.
    engine.whenReady.add(() => this.current && this.bringIn(this.current, false, 0))
    engine.system(Leads).add({ find: () => this.current?.followed() ?? null })
    engine.system(SavedState).addHolding({ key: 'shot', type: Shot })
    engine.system(SavedState).add({
      key: 'cameras',
      order: RestoreOrder.cameras,
      shape: savedCameras,
      save: (ids) => this.save(ids),
      restore: (saved, ids) => this.restore(saved, ids),
    })
  }

  /** Whether it is placing the camera, as against the player or the game. */
  get directing(): boolean {
    return this.layers.length > 0
  }

  /** The shot that has the view, or is blending in. Null while the camera is left alone. */
  get current(): Shot | null {
    return this.directing ? this.layers[this.layers.length - 1].shot : null
  }

  /** The heading of the view, which has a meaning even when it looks straight down. */
  get heading(): { readonly yaw: number } {
    const { current, facing } = this
    if (current?.heading) return current.heading
    right.set(1, 0, 0).applyQuaternion(current ? current.now.quaternion : this.engine.camera.quaternion)
    facing.yaw = atan2(-right.z, right.x)
    return facing
  }

  /** Gives a shot the view, until the result is called or a later one takes it. */
  activate(shot: Shot): () => void {
    this.active.push(shot)
    this.activated.add(shot)
    this.review()
    return () => {
      this.active.splice(this.active.indexOf(shot), 1)
      this.activated.delete(shot)
      this.review()
    }
  }

  /** Whether a shot wants the view. One that has given it up, or has unmounted, still moves until the blend is over. */
  isActive(shot: Shot): boolean {
    return this.active.includes(shot)
  }

  /** Chooses again when React's commit is over, so that one camera going as another comes is a single change. */
  review(): void {
    this.unsettled = true
    this.engine.loop.defer(() => this.settle())
  }

  /** Gives the camera a change that a shot has made to its view outside its tick. */
  showAgain(): void {
    this.show(TRUE_POSE)
  }

  private save(identities: Identities): SavedCameras {
    const { engine, home, player } = this
    const shots = [...identities.held(Shot)]
    const ids = new Map<Shot | null, string>(shots.map(([id, shot]) => [shot, id]))
    ids.set(home, 'home').set(player, 'player')
    const { position, quaternion, fov = home.now.fov } = engine.camera as Partial<PerspectiveCamera>
    return {
      home: VIEW.read(this.directing ? home.now : { position, quaternion, fov }),
      shots: Object.fromEntries(shots.map(([id, shot]) => [id, shot.save()])),
      active: this.active.flatMap((shot) => ids.get(shot) ?? []),
      activated: [...this.activated].flatMap((shot) => ids.get(shot) ?? []),
      layers: this.layers.map(({ shot, ...times }) => ({ shot: ids.get(shot), view: VIEW.read(shot.now), ...times })),
    }
  }

  private restore(saved: SavedCameras | undefined, identities: Identities): void {
    const { active, activated, layers, home, directing } = this
    const shots = identities.held(Shot).set('home', home)
    if (this.player) shots.set('player', this.player)
    const find = (ids: string[] = []): Shot[] => ids.flatMap((id) => shots.get(id) ?? [])
    if (saved) home.restore({ view: saved.home })
    for (const [id, state] of Object.entries(saved?.shots ?? {})) shots.get(id)?.restore(state)
    Object.assign(active, inOrder(active, find(saved?.active)))
    const begun = find(saved?.active).filter((shot) => !find(saved?.activated).includes(shot))
    activated.clear()
    for (const shot of active) if (!begun.includes(shot)) activated.add(shot)
    layers.length = 0
    for (const { shot: id = '', view, age, length } of saved?.layers ?? []) {
      // One whose component has gone is seen as it was left.
      const shot = shots.get(id) ?? Object.assign(new Shot(), { fov: view.fov })
      Shot.prototype.restore.call(shot, { view })
      layers.push({ shot, age, length })
    }
    if (directing && !this.directing) {
      this.bringIn(this.player ?? home, false, 0)
      this.finish()
    }
    this.show(TRUE_POSE)
    this.review()
  }

  private settle(): void {
    const { engine, active, home } = this
    if (!this.unsettled || engine.disposed) return
    this.unsettled = false
    if (!this.directing) {
      if (active.length === 0) return
      const { position, quaternion } = engine.camera
      home.now.position.copy(position)
      home.now.quaternion.copy(quaternion)
      home.now.fov = (engine.camera as Partial<PerspectiveCamera>).fov ?? home.now.fov
      home.before.copy(home.now)
      this.player?.turned(quaternion)
      this.bringIn(this.player ?? home, false, 0)
      // Frames are still showing the player's latest stride.
      this.player?.before.position.copy(engine.system(Stage).cameraMotion.cameFrom)
    }
    const next = active.at(-1) ?? this.player ?? home
    const previous = this.current!
    if (next === previous) return
    this.bringIn(next, this.activated.delete(next), engine.ready ? (next.blendTime ?? previous.blendTime ?? 0) : 0)
    if (this.finish()) engine.system(Stage).cameraMotion.snap()
  }

  private bringIn(shot: Shot, anew: boolean, seconds: number): void {
    const { layers } = this
    if (seconds === 0) layers.length = 0
    if (anew && shot.rewinds) {
      // It is about to jump to its start, so what is still seen of it becomes a still.
      const still = new Shot()
      still.before.copy(shot.before)
      still.fov = still.now.copy(shot.now).fov
      for (const layer of layers) if (layer.shot === shot) layer.shot = still
    }
    if (!layers.some((layer) => layer.shot === shot)) {
      shot.now.fov = shot.fov ?? this.home.now.fov
      if (shot !== this.home) shot.now.quaternion.copy(this.engine.camera.quaternion)
      if (shot !== this.home) shot.now.position.copy(this.engine.camera.position)
      shot.enter(anew)
      shot.before.copy(shot.now)
    }
    layers.push({ shot, age: 0, length: seconds * this.engine.tickRate })
    this.show(TRUE_POSE)
  }

  private tick(step: number): void {
    const { layers } = this
    this.notice()
    for (let i = 0; i < layers.length; i++) {
      const { shot } = layers[i]
      layers[i].age++
      let first = 0
      while (layers[first].shot !== shot) first++
      if (first < i) continue
      shot.before.copy(shot.now)
      shot.now.fov = shot.fov ?? this.home.now.fov
      shot.tick(step)
    }
    // A layer covers the rest only when the frames before this tick no longer show them either.
    for (let i = layers.length - 1; i > 0; i--) {
      if (layers[i].age - 1 < layers[i].length) continue
      layers.splice(0, i)
      break
    }
    this.show(TRUE_POSE)
    this.finish()
  }

  /** Lets go of the camera, if all that is left is the player or the place where it was found. */
  private finish(): boolean {
    const { layers, current } = this
    if (layers.length !== 1 || (current !== this.home && current !== this.player)) return false
    layers.length = 0
    current?.enter(false)
    return true
  }

  private notice(): void {
    const { quaternion } = this.engine.camera
    if (!this.directing || quaternion.equals(this.written)) return
    this.current!.turned(quaternion)
    this.show(TRUE_POSE)
  }

  private show(blend: Blend): void {
    const { layers } = this
    if (layers.length === 0) return
    for (let i = 0; i < layers.length; i++) {
      const { shot, age, length } = layers[i]
      const part = i === 0 ? 1 : Math.min(Math.max((age - 1 + blend.alpha) / length, 0), 1)
      weight.alpha = part * part * (3 - 2 * part)
      mixed.mix(blend === TRUE_POSE ? shot.now : shot.draw(blend, drawn), weight)
    }
    const camera = this.engine.camera as PerspectiveCamera
    camera.position.copy(mixed.position)
    camera.quaternion.copy(this.written.copy(mixed.quaternion))
    if (!camera.isPerspectiveCamera || camera.fov === mixed.fov) return
    camera.fov = mixed.fov
    camera.updateProjectionMatrix()
  }
}
