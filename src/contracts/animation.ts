import type { AnimationClip, Box3, Frustum, Matrix4, Object3D, Ray } from 'three'

/** A moment in a clip, such as a footfall. */
export interface ClipEvent {
  readonly name: string
  /** Seconds from the start of the clip. */
  readonly time: number
  /** In a blend, the clip that it belongs to. Default whichever has the most weight. */
  readonly clip?: string
}

export interface AnimationOptions {
  /** The name of the clip to play. */
  clip?: string
  /** In place of `clip`, several clips and their weights, such as `{ Walk: 0.7, Run: 0.3 }`. */
  blend?: Readonly<Record<string, number>>
  /** Whether it starts again at its end. If not, it holds its last pose. Default true. */
  loop?: boolean
  /** Clip seconds per game second. 0 holds the pose, and a negative speed plays backwards. Default 1. */
  speed?: number
  /** Seconds that the change from what was playing takes. Default 0.2. */
  fade?: number
  /** Seconds into the clip at which it starts. Changing it jumps there. Default 0. */
  time?: number
  /** Whether cycles are kept in phase, or the names of those that are. Default true for a blend, and false for a clip. */
  sync?: boolean | readonly string[]
  /** Moments at which `onEvent` is called. Default none. */
  events?: readonly ClipEvent[]
  /** Called in the tick that reaches one of `events`. */
  onEvent?: (name: string, clip: string) => void
  /** Called in the tick in which a clip that does not loop reaches its end. */
  onEnd?: (clip: string) => void
}

/** A clip, or the URL of a model file whose clips are wanted. */
export type ClipSource = string | AnimationClip

export interface AnimationProps {
  /** What it plays: a clip's name, or `{ clip, blend, loop, speed, fade, … }`. A change cross-fades. Default nothing. */
  animation?: string | AnimationOptions | null | false
  /** More clips, bound by bone name: URLs of files, or three's clips. In an object, the keys name them. Default none. */
  clips?: ClipSource | readonly ClipSource[] | Readonly<Record<string, ClipSource>>
}

/** One clip that is playing or fading out. */
export interface TrackState {
  clip: string
  /** In seconds. */
  time: number
  speed: number
  loop: boolean
  synced: boolean
  weight: number
  /** The weight at the end of the fade. */
  goal: number
  /** False while it fades out. */
  current: boolean
  started: boolean
  ended: boolean
}

/** All that decides how an actor's animation goes on, as JSON data. */
export interface AnimationState {
  tracks: TrackState[]
  /** Seconds of the fade that are left. */
  fade: number
  events: ClipEvent[]
}

/** Controls an actor's animation without a render. It may be used while the model is loading. */
export interface Animator {
  /** The clips that it can play: those of `clips`, and then the model's. */
  readonly clips: readonly AnimationClip[]
  /** The name of the clip with the most weight, leaving out those that are fading away. */
  readonly clip: string | undefined
  /** That clip's length in seconds, or 0 until it has loaded. */
  readonly duration: number
  /** Whether that clip has stopped at its end. */
  readonly ended: boolean
  /** Seconds into that clip. Setting it passes over events. */
  time: number
  speed: number
  /** Fades to an animation, until the `animation` prop next changes. A clip that is already playing goes on. */
  play(animation: string | AnimationOptions, options?: AnimationOptions): void
  /** Fades to the rest pose over `fade` seconds. Default 0.2. */
  stop(fade?: number): void
  /** A clip's weight now. */
  getWeight(clip: string): number
  /** Sets a clip's weight at once. One that is not playing joins the blend. */
  setWeight(clip: string, weight: number): void
  /** A bone or other node, posed. From then on the actor is posed even out of view. Undefined while the model loads. */
  bone(name: string): Object3D | undefined
  save(): AnimationState
  restore(state: AnimationState): void
}

/** A model whose nodes are out of date until someone calls `pose`. */
export interface LazyPose {
  /** Round every pose that what is playing can take, in `space`. */
  readonly reach: Box3
  /** From the actor to the world. */
  readonly space: Matrix4
  /** Differs whenever the pose would. */
  readonly stamp: number
  /** How often its matrices have been worked out. */
  readonly poses: number
  /** Brings the nodes' matrices and morph weights up to date. */
  pose(): void
  /** Whether any pose could be in a frustum. If so, it is posed. */
  poseIfSeen(frustum: Frustum): boolean
  /** The same for a ray. */
  poseIfCrossed(ray: Ray): boolean
  /** Whether the game's camera may see it. */
  inView(): boolean
  /** Whether three is listing what a camera will draw, and that camera cannot see it. */
  missesDraw(): boolean
}

/** A mesh, which may be part of such a model. */
export interface MaybeLazy {
  readonly lazyPose?: LazyPose | null
}

/** An actor's animation, as the actor sees it. */
export interface ActorAnimator {
  readonly playing: boolean
  configure(props: AnimationProps): void
  /** The actor draws something else now, or has other bones in it. */
  rebind(): void
  /** Before the actor's children are updated. Poses it, or returns the means to pose it later. */
  update(): LazyPose | null
  /** Brings all that can be read from its model's nodes up to date, once. */
  reveal(): void
  /** Keeps all its nodes posed from now on. */
  watch(): void
  free(): void
}
