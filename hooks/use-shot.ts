import { useContext, useInsertionEffect, useState } from 'react'
import type { Object3D } from 'three'
import { Director } from '../src/camera/director.js'
import type { CameraProps, Shot } from '../src/camera/shot.js'
import type { Engine } from '../src/kernel/engine.js'
import { LevelContext } from './level-context.js'
import { ScopeContext } from './scope-context.js'
import { useEngine } from './use-engine.js'
import { useLifetime } from './use-lifetime.js'

type Configurable<Props> = Shot & { configure(props: Props): void; takeControl?(): () => void }

/** Makes a shot that follows a camera component's props, and asks for the view while it is active. */
export function useShot<Props extends CameraProps>(
  type: new (engine: Engine, scope: string, level: Object3D | null) => Configurable<Props>,
  props: Props,
): void {
  const { active = true } = props
  const engine = useEngine()
  const scope = useContext(ScopeContext)
  const level = useContext(LevelContext)
  const [shot] = useState(() => new type(engine, scope, level))
  useInsertionEffect(() => shot.configure(props))
  useLifetime(() => {
    // A save may hold a blend away from a camera that is no longer active.
    const director = engine.system(Director)
    if (!active || engine.editing) return () => {}
    const deactivate = director.activate(shot)
    const letGo = shot.takeControl?.()
    return () => {
      deactivate()
      letGo?.()
    }
  }, [engine, shot, active])
}
