import { useInsertionEffect } from 'react'
import { ModelCode } from '../src/animation/model-code.js'
import type { AnimationProps } from '../src/contracts/animation.js'
import type { ActorObject } from '../src/render/actor.js'
import { useEngine } from './use-engine.js'

/** Plays what an actor's props ask for. Its playback is made when first needed, and the actor frees it. */
export function useAnimation(actor: ActorObject, props: AnimationProps): void {
  const engine = useEngine()
  useInsertionEffect(() => {
    actor.animators = engine.system(ModelCode)
    if (props.animation || props.clips || actor.playback) actor.ownPlayback().configure(props)
  })
}
