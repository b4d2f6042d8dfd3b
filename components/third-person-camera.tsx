import { CentreAim } from '../hooks/centre-aim.js'
import { useEngine } from '../hooks/use-engine.js'
import { useShot } from '../hooks/use-shot.js'
import { ThirdPersonShot, type ThirdPersonCameraProps } from '../src/controls/third-person-shot.js'

/** Orbits a target by mouse look, and keeps out of walls. */
export function ThirdPersonCamera(props: ThirdPersonCameraProps): null {
  useEngine().system(CentreAim)
  useShot(ThirdPersonShot, props)
  return null
}
