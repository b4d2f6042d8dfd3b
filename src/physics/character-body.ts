import { Matrix4, Quaternion, Vector3, type Object3D } from 'three'
import type { Collision } from '../contracts/bodies.js'
import type { Point } from '../math/point.js'
import type { SceneNode } from '../scene/node.js'
import { trueMatrix } from '../scene/true-matrix.js'
import { BodyHandle, checkedPoint } from './body-handle.js'
import type { CapsuleCharacter } from './capsule-character.js'
import type { RawBody } from './rapier.js'

/** What an impulse on a character is divided by, in kilograms. */
const MASS = 70

const matrix = new Matrix4()
const parentTurn = new Quaternion()
const unused = new Vector3()

/** A character's `Body`. It is kinematic, so what would push a body acts on its walk instead. */
export class CharacterBody extends BodyHandle {
  made: RawBody | null = null

  constructor(private readonly character: CapsuleCharacter) {
    super(character.object)
  }

  get raw(): RawBody | null {
    return this.character.world.space.alive(this.made)
  }

  override get mass(): number {
    return MASS
  }

  override get velocity(): Readonly<Vector3> {
    return this.character.velocity.clone()
  }

  override set velocity(velocity: Point) {
    const value = checkedPoint(velocity, 'body.velocity')
    this.character.notice()
    this.character.walk.launch(value)
  }

  override applyImpulse(impulse: Point): void {
    this.velocity = checkedPoint(impulse, "applyImpulse's impulse").divideScalar(MASS).add(this.character.velocity)
  }

  override collided(collision: Collision): void {
    const { character } = this
    if (!character.onCollide) return
    character.world.space.announce(
      `onCollide of the character "${this.actor.name}"`,
      () => this.exists && character.onCollide?.(collision),
    )
  }

  protected override moveTo(position: Vector3, rotation?: Quaternion): void {
    const object = this.actor as Object3D & Partial<SceneNode>
    trueMatrix(object.parent, matrix).decompose(unused, parentTurn, unused)
    if (rotation) object.quaternion.multiplyQuaternions(parentTurn.invert(), rotation)
    position.applyMatrix4(matrix.invert())
    if (object.teleport) object.teleport(position)
    else object.position.copy(position)
  }
}
