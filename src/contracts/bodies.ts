import type { Euler, Object3D, Quaternion, Vector3 } from 'three'
import type { Point } from '../math/point.js'

/** Sized from the mesh. `hull` wraps it tightly, and `world` is its very triangles, for level geometry that does not move. */
export type BodyShape = 'box' | 'sphere' | 'cylinder' | 'capsule' | 'hull' | 'world'

/** Who meets whom. Two things collide only if each accepts the other's group. */
export interface GroupOptions {
  /** Its collision group: any of up to 16 names. Default `"default"`; the player's is `"player"`. */
  group?: string
  /** The only groups that it meets. Default all. */
  collidesWith?: readonly string[]
  /** Groups that it passes through. Default none. */
  ignores?: readonly string[]
}

export interface BodyOptions extends GroupOptions {
  /** Default: the actor's own shape, or else `hull`. */
  shape?: BodyShape
  /** In kilograms per cubic metre. Default 1, as in Rapier. */
  density?: number
  /** In kilograms, in place of `density`. */
  mass?: number
  /** From 0, ice. Default 0.5. */
  friction?: number
  /** At 0 it does not bounce, and at 1 it keeps all its speed. Of two bodies, the bouncier decides. Default 0. */
  restitution?: number
  /** Whether the game moves it, through its actor's transform, and nothing pushes it back. Default false. */
  kinematic?: boolean
  /** Whether it stops being simulated while at rest. Default true. */
  canSleep?: boolean
  /** Whether it is swept while it moves fast, so that it cannot pass through thin walls. Default true. */
  continuous?: boolean
  /** Its velocity at the start, in metres per second. Default `[0, 0, 0]`. */
  velocity?: Point
  /** Multiplies gravity. Default 1. */
  gravityScale?: number
  /** How fast it slows, per second. Default 0. */
  damping?: number
  /** How fast its spin slows, per second. Default 0. */
  angularDamping?: number
  /** Keeps it from turning. Default false. */
  lockRotation?: boolean
}

/** A rigid body. Every member is safe at any time: before it exists a call waits for it, and after removal it does nothing. */
export interface Body {
  /** Whether it is in the simulation now. */
  readonly exists: boolean
  /** In kilograms; 0 for one that nothing can push. */
  readonly mass: number
  readonly sleeping: boolean
  /** A copy of its velocity, in metres per second. Assign to change it. */
  get velocity(): Readonly<Vector3>
  set velocity(velocity: Point)
  /** A copy of its spin, in radians per second about each world axis. Assign to change it. */
  get angularVelocity(): Readonly<Vector3>
  set angularVelocity(velocity: Point)
  /** In newton seconds, at a point in the world, or else at its centre of mass. */
  applyImpulse(impulse: Point, point?: Point): void
  /** Puts it at a place in the world, at rest, without drawing it on the way. */
  teleport(position: Point, rotation?: Point | Euler | Quaternion): void
}

/** What was met. Only a plain `<RigidBody>` has no `tags`. */
type Met = Object3D & { readonly tags?: readonly string[] }

/** Something in the physics world: an actor, a copy in `<Actors>`, the player, or a plain `<RigidBody>`. */
export interface Solid {
  readonly actor: Met
  /** Which copy, when `actor` is an `<Actors>`. */
  readonly instanceId?: number
  readonly body: Body
}

/** Two things have begun to touch. */
export interface Collision {
  /** The actor that was met. */
  readonly other: Met
  readonly otherInstanceId?: number
  readonly otherBody: Body
  /** Which of this `<Actors>`' own copies met it. */
  readonly instanceId?: number
  /** Where, in the world. */
  readonly point: Vector3
  /** Points from the other towards this one. */
  readonly normal: Vector3
  /** How hard: the speed that the blow took off their approach, in metres per second. */
  readonly strength: number
}

export interface BodyProps {
  /** Makes it solid: a shape, or options. It is fixed when the actor is `static`. It needs a `<Physics>` above. */
  body?: BodyShape | BodyOptions
  /** Called after the tick's physics when something begins to touch it. */
  onCollide?: (collision: Collision) => void
}

/** What ties the bodies of one `<Actor>` or `<Actors>` to it. */
export interface Rig {
  configure(props: BodyProps): void
  bodyAt(index: number): Body | undefined
  release(): void
}

export interface CharacterOptions {
  /** Standing height, in metres. Default 1.8. */
  height?: number
  /** Half its width, in metres. Default 0.3. */
  radius?: number
  /** Height while crouching, in metres. Default 1.1. */
  crouchHeight?: number
  /** The tallest step that it walks up, in metres. Default 0.5. */
  stepHeight?: number
  /** The steepest slope that it stands on, in radians. Default 0.87, which is 50°. */
  maxSlope?: number
  /** How high its feet rise in a jump, in metres. Default 1.1. */
  jumpHeight?: number
  /** The force with which it pushes bodies, in newtons. Default 400. */
  pushForce?: number
  /** Called after the tick's physics when it begins to touch something, the ground included. */
  onCollide?: (collision: Collision) => void
}

/** A character's numbers, with their defaults filled in. */
export type CharacterBuild = Required<Omit<CharacterOptions, 'onCollide'>>

/** A capsule that walks. Set what it wants in a tick; it moves its object after that tick's physics. */
export interface Character {
  /** The velocity that it wants over the ground. */
  readonly wish: Vector3
  wantsToCrouch: boolean
  readonly grounded: boolean
  readonly crouching: boolean
  /** In metres per second. */
  readonly velocity: Vector3
  /** How fast it walks over what it stands on, in metres per second. */
  readonly groundSpeed: number
  /** How far its head is below where it would be standing still: by crouching, and by easing over steps. In metres. */
  readonly sag: number
  readonly body: Body
  configure(options: CharacterOptions): void
  /** Jumps now, or on landing if that is very soon. */
  jump(): void
  release(): void
}

/** What a `Pusher` follows. Its numbers are read in every tick. */
export interface PusherGuide {
  /** In the world. */
  readonly feet: Readonly<Vector3>
  /** In metres. */
  readonly radius: number
  readonly height: number
  /** Changes when it has moved without passing through the space between. */
  readonly snaps: number
  collided(collision: Collision): void
}

/** A capsule that goes where it is led. It pushes bodies and sets off triggers, and nothing holds it back. */
export interface Pusher {
  release(): void
}

/** What `<Physics>` provides to the things inside it. */
export interface Bodies {
  /** `actor` is the object of an `<Actor>` or an `<Actors>`. */
  createRig(actor: Object3D): Rig
  /** The origin of `object` is the character's feet. */
  createCharacter(object: Object3D): Character
  /** Collisions and triggers name `object`. */
  createPusher(object: Object3D & PusherGuide): Pusher
}

/** Provided while a `<Physics>` is mounted. */
export const Bodies: { readonly name: string; readonly service?: Bodies } = { name: 'bodies' }
