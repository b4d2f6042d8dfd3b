import type { ActorObject } from '../src/render/actor.js'
import { Reflections } from '../src/render/reflection/reflections.js'
import { readReflect, type ReflectOptions } from '../src/render/reflection/settings.js'
import { useEngine } from './use-engine.js'
import { useLifetime } from './use-lifetime.js'

/** Gives an actor a cube map for as long as its `reflect` prop asks for one. */
export function useReflection(actor: ActorObject, reflect: boolean | number | ReflectOptions | undefined): void {
  const engine = useEngine()
  // An intensity of 0 keeps its map, so that a reflection can fade in and out.
  const asked = reflect === 0 ? { intensity: 0 } : reflect || undefined
  useLifetime(() => {
    if (!asked) return () => {}
    const reflections = engine.system(Reflections)
    const mirror = reflections.add(actor)
    return () => reflections.remove(mirror)
  }, [engine, actor, !asked])
  useLifetime(() => {
    if (asked)
      actor.mirror?.configure(readReflect(asked, (fault) => engine.log.once('error', `${actor.label} has ${fault}`)))
    return () => {}
  }, [engine, actor, JSON.stringify(asked)])
}
