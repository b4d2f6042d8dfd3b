import { useLayoutEffect } from 'react'
import { Download } from '../src/kernel/download.js'
import type { Engine } from '../src/kernel/engine.js'
import type { ActorObject } from '../src/render/actor.js'
import type * as Code from '../src/render/reflection/reflection-code.js'
import type { ReflectOptions } from '../src/render/reflection/settings.js'

class ReflectionCode extends Download<typeof Code> {
  constructor(engine: Engine) {
    super(engine, 'reflections', () => import('../src/render/reflection/reflection-code.js'))
  }
}

/** Gives an actor a cube map for as long as its `reflect` prop asks for one. The actor lets it go when it unmounts. */
export function useReflection(actor: ActorObject, reflect: boolean | number | ReflectOptions | undefined): void {
  // An intensity of 0 keeps its map, so that a reflection can fade in and out.
  const asked = reflect === 0 ? { intensity: 0 } : reflect || undefined
  const key = JSON.stringify(asked)
  useLayoutEffect(() => {
    if (key === actor.reflecting?.key) return
    if (!asked) return actor.stopReflecting()
    const { engine } = actor.stage!
    const code = engine.system(ReflectionCode)
    const stop = actor.reflecting?.stop ?? code.use(({ Reflections }) => engine.system(Reflections).add(actor))
    actor.reflecting = { key, stop }
    code.request(({ readReflect }) =>
      actor.mirror?.configure(readReflect(asked, (fault) => engine.log.once('error', `${actor.label} has ${fault}`))),
    )
  })
}
