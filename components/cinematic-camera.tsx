import { useShot } from '../hooks/use-shot.js'
import { CinematicShot, type CinematicCameraProps } from '../src/camera/cinematic-shot.js'

/** Stands still or rides a rail, and watches a point or an actor. The player waits meanwhile. */
export function CinematicCamera(props: CinematicCameraProps): null {
  useShot(CinematicShot, props)
  return null
}
