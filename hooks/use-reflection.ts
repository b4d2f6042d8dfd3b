import { useLayoutEffect } from 'react'
import type { ActorObject } from '../src/render/actor.js'
import { Reflections } from '../src/render/reflection/reflections.js'
import { readReflect, type ReflectOptions } from '../src/render/reflection/settings.js'
import { useEngine } from './use-engine.js'

/** Gives an actor a cube map for as long as its `reflect` prop asks for one. The actor lets it go when it unmounts. */
export function useReflection(actor: ActorObject, reflect: boolean | number | ReflectOptions | undefined): void {
  const engine = useEngine()
  // An intensity of 0 keeps its map, so that a reflection can fade in and out.
  const asked = reflect === 0 ? { intensity: 0 } : reflect || undefined
  const key = JSON.stringify(asked)
  useLayoutEffect(() => {
    if (key === actor.reflecting?.key) return
    if (!asked) return actor.stopReflecting()
    const reflections = engine.system(Reflections)
    const mirror = actor.mirror ?? reflections.add(actor)
    actor.reflecting = { key, stop: () => reflections.remove(mirror) }
    mirror.configure(readReflect(asked, (fault) => engine.log.once('error', `${actor.label} has ${fault}`)))
  })
}
