import { Matrix3, Matrix4, Vector3, type Object3D } from 'three'
import { Bodies, type Character } from '../contracts/bodies.js'
import type { ActionState } from '../input/action.js'
import { Input } from '../input/input.js'
import type { Engine } from '../kernel/engine.js'
import { trueMatrix } from '../scene/true-matrix.js'
import { Gait } from './gait.js'

/** A multiple of the walking speed. */
const CROUCHED = 0.5

const matrix = new Matrix4()
const axes = new Matrix3()
const local = new Vector3()

/** A velocity in the world, as the object's parent sees it. The result holds until the next call. */
export function inParentOf(object: Object3D, velocity: Vector3): Vector3 {
  const { elements } = trueMatrix(object.parent, matrix)
  if (elements[0] === 1 && elements[10] === 1) return velocity
  return local.copy(velocity).applyMatrix3(axes.setFromMatrix4(matrix).invert())
}

/** Moves an object by the movement actions: as a capsule inside `<Physics>`, and gliding at its height outside. */
export class Legs {
  readonly character: Character | null
  private readonly gait: Gait
  private readonly glide = new Vector3()
  private warned = false
  private readonly jump: ActionState | undefined
  private readonly crouch: ActionState | undefined

  constructor(
    private readonly object: Object3D,
    private readonly engine: Engine,
    bodies: Bodies | null,
  ) {
    const input = engine.system(Input)
    this.gait = new Gait(input)
    this.character = bodies?.createCharacter(object) ?? null
    if (!bodies) return
    this.jump = input.action('jump')
    this.crouch = input.action('crouch')
  }

  /** In metres per second. */
  get velocity(): Vector3 {
    return this.character?.velocity ?? this.glide
  }

  get groundSpeed(): number {
    return this.character?.groundSpeed ?? this.glide.length()
  }

  /** Its velocity while it glides. A capsule's is physics' to keep. */
  saveGlide(): number[] | undefined {
    const speed = this.glide.length()
    return speed > 0 && speed < Infinity ? this.glide.toArray() : undefined
  }

  restoreGlide(glide = [0, 0, 0]): void {
    this.glide.fromArray(glide)
  }

  /** One tick of walking, where forward is `heading`. */
  walk(heading: { yaw: number }, { speed }: { speed: number }, step: number): void {
    const { character } = this
    if (!character) {
      if (!this.warned && this.engine.systems.find(Bodies)) this.warn()
      this.gait.velocity(heading, this.glide).multiplyScalar(speed)
      this.object.position.addScaledVector(inParentOf(this.object, this.glide), step)
      return
    }
    this.gait.velocity(heading, character.wish).multiplyScalar(character.crouching ? speed * CROUCHED : speed)
    character.wantsToCrouch = this.crouch!.held
    if (this.jump!.pressed) character.jump()
  }

  /** One tick with no input. It still falls. */
  stand(): void {
    this.glide.set(0, 0, 0)
    this.character?.wish.set(0, 0, 0)
  }

  private warn(): void {
    this.warned = true
    this.engine.log.once(
      'warn',
      `The character "${this.object.name}" passes through walls, since its controls are outside <Physics>. Call the hook in a component inside it.`,
    )
  }
}
