import { useCallback, useContext, useRef, type ReactElement } from 'react'
import { LevelContext } from '../../hooks/level-context.js'
import { ScopeContext } from '../../hooks/scope-context.js'
import { useEngine } from '../../hooks/use-engine.js'
import { useLifetime } from '../../hooks/use-lifetime.js'
import { useNode, type NodeProps, type NodeRef } from '../../hooks/use-node.js'
import { useTracedEngine } from '../../hooks/use-origin.js'
import { LevelWaits } from '../../src/assets/level-waits.js'
import { toError } from '../../src/formats/describe.js'
import { scoped } from '../../src/kernel/names.js'
import { LevelHeaps } from '../../src/level/level-heaps.js'
import { LevelObject } from '../../src/level/level-object.js'
import { SceneBoundary } from '../scene-boundary.js'

export interface LevelShellProps extends NodeProps {
  /** Its part of the scope. Nodes keep the scope that they were made in, so key the shell by it. */
  name: string
  /** Hears that something in it threw, after that has been logged. It is then empty until it gets new children. */
  onError?: (error: Error) => void
  /** Hears whether something in it is suspended. */
  onWaiting?: (waiting: boolean) => void
  ref?: NodeRef<LevelObject>
}

/** Comes before the level's content, whose layout effects then find the heap there. */
function OwnHeap({ scope }: { scope: string }): null {
  const heaps = useEngine().system(LevelHeaps)
  useLifetime(() => heaps.open(scope), [heaps, scope])
  return null
}

/** One at each end of the content, so that even a component that never asks for the engine is traced to its level. */
export function OriginMark(): null {
  useTracedEngine()
  return null
}

/** Gives its children a level's transform, name scope, heap, and Suspense and error boundary. */
export function LevelShell(props: LevelShellProps): ReactElement {
  const { name, visible = true, ref, onError, onWaiting, children } = props
  const engine = useEngine()
  engine.system(LevelWaits)
  const scope = scoped(useContext(ScopeContext), name)
  const level = useNode(LevelObject, { ...props, static: true })
  const release = useRef<(() => void) | undefined>(undefined)
  // The game's start and a test's next step wait for a suspended level, but the rest of the scene is drawn.
  const wait = useCallback(
    (waiting: boolean) => {
      const held = release.current
      release.current = waiting ? engine.loading.hold() : undefined
      onWaiting?.(waiting)
      held?.()
    },
    [engine, onWaiting],
  )
  useLifetime(() => () => release.current?.(), [engine])
  const onCrash = (thrown: unknown): void => {
    engine.log.error(`The level "${scope}" is left out`, thrown)
    onError?.(toError(thrown))
  }
  return (
    <primitive object={level} ref={ref} visible={visible}>
      <OwnHeap scope={scope} />
      <ScopeContext value={scope}>
        <LevelContext value={level}>
          <SceneBoundary onWaiting={wait} onCrash={onCrash}>
            <OriginMark />
            {children}
          </SceneBoundary>
        </LevelContext>
      </ScopeContext>
      <OriginMark />
    </primitive>
  )
}
