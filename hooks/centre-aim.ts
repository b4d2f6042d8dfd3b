import type { RootState, RootStore } from '@react-three/fiber'
import { Matrix4 } from 'three'
import type { Engine } from '../src/kernel/engine.js'

function fromCentre(_event: unknown, { pointer, raycaster, camera }: RootState): void {
  raycaster.setFromCamera(pointer.set(0, 0), camera)
}

/** Aims r3f's pointer events at the centre of the view, until the result is called. */
function aimAtCentre(store: RootStore, engine: Engine): () => void {
  const { events, setEvents } = store.getState()
  const aimed = new Matrix4()
  setEvents({ compute: fromCentre })
  // Walking changes what is under the crosshair with no event to say so.
  const hover = engine.tasks.add({
    name: 'hover',
    postRender: () => {
      const { camera, internal } = store.getState()
      if (internal.interaction.length === 0 || aimed.equals(camera.matrixWorld)) return
      aimed.copy(camera.matrixWorld)
      events.update?.()
    },
  })
  return () => {
    hover.stop()
    if (store.getState().events.compute === fromCentre) setEvents({ compute: events.compute })
  }
}

/** A locked pointer's events keep the place where it was locked, which is not where the player is aiming. */
export class CentreAim {
  private readonly listening = new AbortController()
  private stop: (() => void) | undefined

  constructor(engine: Engine) {
    const canvas = engine.renderer?.domElement
    if (!canvas) return
    const follow = (): void => {
      const locked = (canvas.getRootNode() as Document | ShadowRoot).pointerLockElement === canvas
      if (locked === (this.stop !== undefined)) return
      this.stop?.()
      this.stop = locked ? aimAtCentre(engine.host.tree as RootStore, engine) : undefined
    }
    follow()
    // The browser announces a lock with its next frame, and a click can come before that.
    for (const type of ['pointerlockchange', 'pointerdown', 'pointermove']) {
      canvas.ownerDocument.addEventListener(type, follow, { capture: true, signal: this.listening.signal })
    }
  }

  dispose(): void {
    this.listening.abort()
    this.stop?.()
  }
}
