import { Box3, Frustum, Matrix4, type AnimationClip, type Camera, type Object3D } from 'three'
import type { LazyPose } from '../contracts/animation.js'
import { is, RestoreOrder, SavedState } from '../contracts/saved.js'
import type { Engine } from '../kernel/engine.js'
import { Priority } from '../kernel/task.js'
import { transformBox } from '../math/transform-box.js'
import { ActorObject } from '../render/actor.js'
import { arrange } from '../scene/in-order.js'
import { Roster } from '../scene/roster.js'
import { Stage } from '../scene/stage.js'
import { readChannels, type Channel } from './channels.js'
import { Playback } from './playback.js'
import { savedAnimation } from './saved-animation.js'

/** After the game's ticks have chosen what to play, and before physics reads what hangs from a bone. */
const PRIORITY = Priority.physics - 100

const box = new Box3()
const projection = new Matrix4()

/** Advances every actor's animation, and holds what they share. */
export class Animations {
  private readonly all = new Roster<Playback>()
  private readonly channels = new WeakMap<AnimationClip, Channel[]>()
  private readonly frustum = new Frustum()
  /** The update of matrices that the frustum is for, or if negative, the draw. */
  private aimedFor = 0
  private stage: Stage | undefined

  constructor(private readonly engine: Engine) {
    const registry = engine.system(SavedState)
    const playbackOf = (node: Object3D | undefined): Playback | undefined =>
      node instanceof ActorObject && node.playback instanceof Playback ? node.playback : undefined
    registry.addAspect({
      key: 'animation',
      order: RestoreOrder.animation,
      shape: savedAnimation,
      save: (node) => playbackOf(node)?.programme.capture(),
      restore(node, state) {
        if (state && node instanceof ActorObject && node.animators) node.ownPlayback()
        playbackOf(node)?.programme.reinstate(state)
      },
    })
    // Callbacks of one tick come in this order.
    registry.add({
      key: 'animated',
      shape: is.list(is.string),
      save: (ids) =>
        this.all.items.length > 0 ? this.all.items.flatMap(({ actor }) => ids.idOf(actor) ?? []) : undefined,
      restore: (order = [], ids) =>
        arrange(
          this.all,
          order.map((id) => playbackOf(ids.find(id))),
        ),
    })
  }

  create(actor: ActorObject): Playback {
    this.stage ??= this.start()
    const playback = new Playback(this.engine, this, actor)
    this.all.add(playback)
    return playback
  }

  remove(playback: Playback): void {
    this.all.delete(playback)
  }

  channelsOf(clip: AnimationClip): Channel[] {
    const skip = (track: string): void =>
      this.engine.log.once(
        'warn',
        `The track "${track}" of the clip "${clip.name}" is not played. Clips move position, quaternion, scale and morphTargetInfluences.`,
      )
    if (!this.channels.has(clip)) this.channels.set(clip, readChannels(clip, skip))
    return this.channels.get(clip)!
  }

  /** Whether any pose of a model could be in the view of the game's camera. */
  sees(model: LazyPose): boolean {
    const { pass } = this.stage!
    if (pass === 0 || pass !== this.aimedFor) {
      const { camera } = this.engine
      camera.updateWorldMatrix(true, false)
      this.aim(camera, pass)
    }
    return this.meets(model)
  }

  /** Whether three is listing what a camera will draw, and no pose of a model could be in it. */
  misses(model: LazyPose): boolean {
    const { camera, draws } = this.stage!.shortcuts
    if (!camera || 'isArrayCamera' in camera) return false
    if (this.aimedFor !== -draws) this.aim(camera, -draws)
    return !this.meets(model)
  }

  private aim(camera: Camera, occasion: number): void {
    this.aimedFor = occasion
    projection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse)
    this.frustum.setFromProjectionMatrix(projection, camera.coordinateSystem, camera.reversedDepth)
  }

  private meets({ reach, space }: LazyPose): boolean {
    return this.frustum.intersectsBox(transformBox(reach, space, box))
  }

  private start(): Stage {
    const { engine } = this
    const { items } = this.all
    // A frame leaves bones between two ticks.
    engine.loop.beforeTick.add(() => {
      for (let i = 0; i < items.length; i++) items[i].keepUp()
    })
    const task = engine.tasks.add({
      name: 'animation',
      priority: PRIORITY,
      tick() {
        for (let i = 0; i < items.length; i++) items[i].advance()
        for (let i = 0; i < items.length; i++) items[i].announce()
      },
    })
    // It outlives the level that was first to animate.
    task.origin = undefined
    return engine.system(Stage)
  }
}
