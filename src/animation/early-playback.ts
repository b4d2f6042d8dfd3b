import type { ActorAnimator, AnimationProps } from '../contracts/animation.js'
import type { ActorObject } from '../render/actor.js'
import type { LookProps } from '../render/look.js'
import type { ModelCode } from './model-code.js'

/** Keeps an actor's props for its real playback while the code is on its way, which is before any model has loaded. */
export class EarlyPlayback implements ActorAnimator {
  readonly playing = false
  private real: ActorAnimator | undefined

  constructor(
    private readonly code: ModelCode,
    private readonly actor: ActorObject,
  ) {
    code.request(() => {
      if (actor.playback === this) this.real = actor.playback = code.create(actor)
    })
  }

  configure(props: AnimationProps & Pick<LookProps, 'model'>): void {
    // A clip's time stands still while an actor has nothing to show but a model on its way. Any other would start late.
    if (!props.model || this.actor.content) this.code.stall()
    this.code.request(() => this.real?.configure(props))
  }

  update(): null {
    return null
  }

  rebind(): void {}

  reveal(): void {}

  watch(): void {}

  free(): void {}
}
