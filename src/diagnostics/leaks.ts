import type { Object3D } from 'three'
import type { Engine } from '../kernel/engine.js'
import type { Task } from '../kernel/task.js'
import type { Origin } from '../memory/origins.js'
import { geometryBytes } from '../memory/sizes.js'
import { Stays } from '../memory/stays.js'

/** Something that a level made, and that is still alive after the level was unloaded. */
export interface Leak {
  /** The level's path, such as `far-hall`. */
  readonly level: string
  /** The tick at which the level was unloaded. */
  readonly since: number
  readonly type: 'allocation' | 'task' | 'object' | 'listener'
  /** An allocation's kind, an object's type, `task` or `listener`. */
  readonly kind: string
  /** For a listener, the type of its message. */
  readonly name: string
  /** Of an allocation, or of an object's geometry. Otherwise 0. */
  readonly bytes: number
  /** The heap that an allocation is on. */
  readonly heap?: string
  /** What would have freed it. */
  readonly fix: string
  /** The task or the object itself. */
  readonly task?: Task
  readonly object?: Object3D
}

const FIXES: Record<Leak['type'], string> = {
  allocation: 'Free it when the component unmounts, or allocate it on the level’s heap.',
  task: 'Stop it when the component unmounts, or use useTask.',
  object: 'Remove it from the scene when the component unmounts, or render it as a <primitive>.',
  listener: 'Call what bus.on returned when the component unmounts, or use useMessage.',
}

function bytesUnder(root: Object3D): number {
  const geometries = new Set<Parameters<typeof geometryBytes>[0]>()
  root.traverse((object) => {
    const { geometry } = object as { geometry?: Parameters<typeof geometryBytes>[0] }
    if (geometry?.isBufferGeometry) geometries.add(geometry)
  })
  return [...geometries].reduce((sum, geometry) => sum + geometryBytes(geometry), 0)
}

/** What is still alive from levels that were unloaded, largest first. It needs no profiler. */
export function findLeaks(engine: Engine): Leak[] {
  const leaks: Leak[] = []
  const check = (origin: Origin | undefined, leak: () => Omit<Leak, 'level' | 'since' | 'fix'>): void => {
    if (origin?.ended === undefined) return
    const found = leak()
    leaks.push({ level: origin.scope, since: origin.ended, ...found, fix: FIXES[found.type] })
  }
  engine.heaps.walk(({ origin, heap, kind, name, bytes }) =>
    check(origin, () => ({ type: 'allocation', kind, name, bytes, heap })),
  )
  for (const task of engine.tasks.list()) {
    check(task.origin, () => ({ type: 'task', kind: 'task', name: task.name, bytes: 0, task }))
  }
  for (const object of engine.scene.children) {
    const { type: kind, name } = object
    check(engine.system(Stays).objects.get(object), () => ({
      type: 'object',
      kind,
      name,
      bytes: bytesUnder(object),
      object,
    }))
  }
  engine.bus.walk((name, origin) => check(origin, () => ({ type: 'listener', kind: 'listener', name, bytes: 0 })))
  return leaks.toSorted((a, b) => b.bytes - a.bytes)
}
