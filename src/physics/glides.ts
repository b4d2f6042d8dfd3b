import { Quaternion, Vector3 } from 'three'
import { slerp } from '../math/portable-turns.js'
import type { RawBody } from './rapier.js'
import type { Space } from './space.js'

const position = new Vector3()
const rotation = new Quaternion()

/**
 * Spreads each kinematic body's move over the substeps. Rapier would make all of it in the first, at several times the
 * speed, and fling what stands on it. The result takes the share of the tick that has passed.
 */
export function planGlides({ world }: Space): (share: number) => void {
  const active: RawBody[] = []
  world.forEachRigidBody((raw) => void (raw.isKinematic() && active.push(raw)))
  const glides = active.map((raw) => ({
    raw,
    from: raw.translation(),
    to: raw.nextTranslation(),
    fromTurn: raw.rotation(),
    toTurn: new Quaternion().copy(raw.nextRotation()),
  }))
  return (share) => {
    for (const { raw, from, to, fromTurn, toTurn } of glides) {
      raw.setNextKinematicTranslation(position.copy(from).lerp(to, share))
      raw.setNextKinematicRotation(slerp(rotation.copy(fromTurn), toTurn, share))
    }
  }
}
