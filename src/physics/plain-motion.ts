import type { Object3D } from 'three'
import { Priority } from '../kernel/task.js'
import { BorrowedMotion } from '../scene/borrowed-motion.js'
import type { Space } from './space.js'

/** Draws plain `<RigidBody>` elements between ticks, as actors are, until the result is called. */
export function blendPlainBodies({ engine: { loop, tasks }, backend }: Space): () => void {
  const motions = new WeakMap<Object3D, BorrowedMotion>()
  const forEach = (visit: (motion: BorrowedMotion) => void): (() => void) => {
    const visitObject = (object: Object3D): void => {
      if (!motions.has(object)) motions.set(object, new BorrowedMotion(object))
      visit(motions.get(object)!)
    }
    return () => backend.forEachObject(visitObject)
  }
  const stops = [
    loop.beforeTick.add(forEach((motion) => motion.beforeTick())),
    loop.afterTick.add(forEach((motion) => motion.afterTick())),
  ]
  const show = tasks.add({
    name: 'rigid body blend',
    priority: Priority.first,
    update: forEach((motion) => motion.show(loop, true)),
  })
  const restore = tasks.add({
    name: 'rigid body restore',
    priority: Priority.last,
    postRender: forEach((motion) => motion.restore()),
  })
  return () => {
    for (const stop of stops) stop()
    show.stop()
    restore.stop()
  }
}
