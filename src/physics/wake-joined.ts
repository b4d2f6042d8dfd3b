import type { RawBody, World } from './rapier.js'

/** Rapier wakes nothing when a fixed body moves, which would leave what hangs from it asleep where it was. */
export function wakeJoined({ impulseJoints }: World, raw: RawBody): void {
  const handles: number[] = []
  impulseJoints.forEachJointHandleAttachedToRigidBody(raw.handle, (handle) => void handles.push(handle))
  for (const joint of handles.flatMap((handle) => impulseJoints.get(handle) ?? [])) {
    joint.body1().wakeUp()
    joint.body2().wakeUp()
  }
}
