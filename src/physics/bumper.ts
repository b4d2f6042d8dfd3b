import { Vector3, type Vector3Like } from 'three'
import type { BodyHandle } from './body-handle.js'
import { Contact, solidOf, strengthOf, tell } from './contacts.js'
import { LIGHT } from './footing.js'
import type { Ledger } from './ledger.js'
import type { Collider, Manifold } from './rapier.js'
import type { SavedCharacter } from './saved-shapes.js'
import type { Space } from './space.js'
import type { Walk } from './walk.js'

/** Something must have been left alone this many ticks for meeting it to be a new collision. */
const TOUCH_MEMORY = 3

const vector = new Vector3()
const ankle = new Vector3()

/** What a character touches. It pushes what it walks into, and tells both sides of each collision once. */
export class Bumper {
  private readonly touched = new Map<Collider, number>()
  private touching = false
  private contact: Contact | null = null

  constructor(
    private readonly space: Space,
    private readonly character: { readonly walk: Walk; readonly handle: BodyHandle },
    private readonly build: { readonly pushForce: number },
  ) {}

  /** After a step of the walk, which began by falling at `speed`. */
  tread(speed: number): void {
    const { wish, footing, feet } = this.character.walk
    if (wish.lengthSq() > 0) footing.forEachUnderfoot(feet, this.kick)
    if (footing.collider) this.meet(footing.collider, feet, vector.set(0, 1, 0), speed)
  }

  /** Reads Rapier's contacts of something with the character's colliders. Returns whether there are any. */
  feel(other: Collider, colliders: readonly Collider[]): boolean {
    this.touching = false
    const contact = (this.contact = this.isNew(other) ? new Contact() : null)
    for (let i = 0; i < colliders.length; i++) this.space.world.contactPair(colliders[i], other, this.gather)
    if (!this.touching) return false
    if (contact) {
      const strength = strengthOf(contact.impulse, colliders[0], other)
      this.meet(other, contact.point.divideScalar(contact.points), contact.normal.normalize(), strength)
    } else this.touched.set(other, this.space.engine.tick)
    return true
  }

  private readonly gather = (manifold: Manifold, flipped: boolean): void => {
    if (manifold.numSolverContacts() === 0) return
    this.touching = true
    this.contact?.add(manifold, flipped)
  }

  save(ledger: Ledger): SavedCharacter['touched'] {
    const recent = [...this.touched].filter(([, tick]) => this.space.engine.tick - tick <= TOUCH_MEMORY)
    return recent.flatMap(([each, tick]) => {
      const collider = ledger.refer(each)
      return collider ? [{ collider, tick }] : []
    })
  }

  restore(saved: SavedCharacter['touched'], ledger: Ledger): void {
    for (const { collider, tick } of saved) {
      const found = ledger.collider(collider)
      if (found) this.touched.set(found, tick)
    }
  }

  clear(): void {
    this.touched.clear()
  }

  private readonly forgetIfOld = (tick: number, collider: Collider): void => {
    if (this.space.engine.tick - tick > TOUCH_MEMORY) this.touched.delete(collider)
  }

  private readonly kick = (collider: Collider): void => {
    const point = collider.translation()
    this.bump(collider, point, ankle.copy(this.character.walk.feet).sub(point).setY(0).normalize())
  }

  bump(collider: Collider, point: Vector3Like, normal: Vector3): void {
    const { walk } = this.character
    const { wish, footing } = walk
    const speed = Math.max(-normal.dot(wish), 0)
    const raw = collider.parent()
    this.meet(collider, point, normal, speed)
    if (raw?.isDynamic() && normal.y < -0.5 && walk.velocity.y > 0 && raw.mass() <= LIGHT) {
      raw.setLinvel(vector.copy(raw.linvel()).setY(walk.velocity.y), true)
      walk.lifting = true
    }
    if (!raw?.isDynamic() || speed === 0 || raw === footing.held) return
    // Enough to bring it up to walking pace, if the character is strong enough. Through its centre, it does not topple.
    const along = vector.copy(normal).setY(0).normalize().negate()
    const shortfall = wish.dot(along) - along.dot(raw.linvel())
    const impulse = Math.min(shortfall * raw.mass(), this.build.pushForce / this.space.engine.tickRate)
    if (impulse > 0) raw.applyImpulse(along.multiplyScalar(impulse), true)
  }

  private isNew(collider: Collider): boolean {
    return this.space.engine.tick - (this.touched.get(collider) ?? -Infinity) > TOUCH_MEMORY
  }

  /** The character stops short of things, so Rapier reports no collision with those that it walks into. `normal` points at it. */
  private meet(met: Collider, point: Vector3Like, normal: Vector3, speed: number): void {
    const { space } = this
    const collider = solidOf(space, met)
    const isNew = this.isNew(collider)
    if (isNew) this.touched.forEach(this.forgetIfOld)
    this.touched.set(collider, space.engine.tick)
    if (!isNew) return
    const [self, other] = [this.character.handle, space.ownerOf(collider)]
    tell(other, self, new Vector3().copy(point), normal.clone().negate(), speed)
    tell(self, other, new Vector3().copy(point), normal.clone(), speed)
  }
}
