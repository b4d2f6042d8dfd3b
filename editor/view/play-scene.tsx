import { useState, type ReactElement, type ReactNode } from 'react'
import { useEngine } from '../../hooks/use-engine.js'
import { useFpsControls } from '../../hooks/use-fps-controls.js'
import { useLifetime } from '../../hooks/use-lifetime.js'
import { LevelScene, useLiveLevel, type SceneProps } from './level-scene.js'
import type { StartPlace } from './start-place.js'

function Walker({ position, yaw }: StartPlace): null {
  useFpsControls({ position, yaw })
  return null
}

/** It comes after the level, to see whether that has a player of its own. */
function DefaultPlayer({ start }: { start: StartPlace }): ReactNode {
  const engine = useEngine()
  const [needed, setNeeded] = useState(false)
  useLifetime(() => {
    setNeeded(!engine.find('player'))
    return () => {}
  }, [engine])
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
