import { useLayoutEffect, useState, type ReactElement, type ReactNode } from 'react'
import { useEngine } from '../../hooks/use-engine.js'
import { useFpsControls } from '../../hooks/use-fps-controls.js'
import { LevelScene, useLiveLevel, type SceneProps } from './level-scene.js'
import type { StartPlace } from './start-place.js'

function Walker({ position, yaw }: StartPlace): null {
  useFpsControls({ position, yaw })
  return null
}

/** A level may have a player of its own, or a camera that follows something else. */
function DefaultPlayer({ start }: { start: StartPlace }): ReactNode {
  const engine = useEngine()
  const [needed, setNeeded] = useState(false)
  useLayoutEffect(() => void (engine.find('player') || setNeeded(true)), [engine])
  return needed && <Walker {...start} />
}

/** The level as it has been edited, in a game of its own that starts at tick 0. */
export function PlayScene({
  start,
  children,
  ...props
}: SceneProps & { start: StartPlace; children?: ReactNode }): ReactElement | null {
  const { live, kit, read } = useLiveLevel(props)
  if (!read) return null
  return (
    <LevelScene live={live} kit={kit}>
      {children ?? <DefaultPlayer start={start} />}
    </LevelScene>
  )
}
