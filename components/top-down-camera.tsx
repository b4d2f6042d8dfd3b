import { useShot } from '../hooks/use-shot.js'
import { TopDownShot, type TopDownCameraProps } from '../src/camera/top-down-shot.js'

/** Follows a target from above. */
export function TopDownCamera(props: TopDownCameraProps): null {
  useShot(TopDownShot, props)
  return null
}
