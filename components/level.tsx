import { useContext, useMemo, useState, type ReactElement } from 'react'
import { ScopeContext } from '../hooks/scope-context.js'
import { useEngine } from '../hooks/use-engine.js'
import { useLatest } from '../hooks/use-latest.js'
import { useLevelFile } from '../hooks/use-level-file.js'
import { useLifetime } from '../hooks/use-lifetime.js'
import type { NodeProps, NodeRef } from '../hooks/use-node.js'
import { LevelWaits } from '../src/assets/level-waits.js'
import { describe } from '../src/formats/describe.js'
import { nameOf } from '../src/level/level-asset.js'
import type { LevelObject } from '../src/level/level-object.js'
import type { LevelTree } from '../src/level/tree.js'
import { AbsentLevels } from '../src/scene/absent-levels.js'
import { Awaited } from '../src/scene/awaited.js'
import { elementOf } from './level/elements.js'
import { LevelShell } from './level/shell.js'
import { KitContext, useKit, type KitProps } from './level/use-kit.js'

export interface LevelProps extends NodeProps, KitProps {
  /** The URL of a level in XML, or of scene settings. */
  src: string
  /** Its actors are also found as `name/actor`. Default: the name in the file, or else the file's own. */
  name?: string
  /** Updates the scene when the file is saved. Default: true in a development build, in a browser. */
  watch?: boolean
  /** Called when it is in the scene with its models and textures, and again after each edit of the file. */
  onLoad?: () => void
  /** Called when the file is missing or has mistakes, or something in it throws. The log has the same. */
  onError?: (error: Error) => void
  ref?: NodeRef<LevelObject>
}

/** How many levels may be one inside another. */
const DEEPEST = 16

/** Comes last in a level, so that its actors have asked for their files by the time that it looks. */
function Arrival({ tree, onLoad }: { tree: LevelTree; onLoad: () => void }): null {
  const engine = useEngine()
  const scope = useContext(ScopeContext)
  const latest = useLatest(onLoad)
  useLifetime(() => {
    const expected = engine.arrivals.expect(`level ${scope} has its files`)
    const absent = engine.system(AbsentLevels)
    const leave = absent.expect(scope)
    const announce = (): void => {
      absent.arrived(scope)
      latest.current()
    }
    const files = engine.system(LevelWaits).loadedFor(scope)
    void files.then(() => expected.arrive(announce))
    return () => {
      leave()
      expected.cancel()
    }
  }, [engine, scope, tree])
  return null
}

/** Has the saved state of a level kept while it is left out, or its file is on its way. */
function useAbsence(absent: boolean): void {
  const engine = useEngine()
  const around = useContext(ScopeContext)
  useLifetime(() => (absent ? engine.system(AbsentLevels).fail(around) : () => {}), [engine, around, absent])
}

function LevelFromFile({ src, components, shaders, watch, children, ...props }: LevelProps): ReactElement | null {
  const engine = useEngine()
  const { around } = useContext(KitContext)
  const kit = useKit({ components, shaders }, Level)
  const latest = useLatest(props)
  const call = (name: string, callback: () => void): void => {
    try {
      callback()
    } catch (error) {
      engine.log.error(`${name} of <Level src="${src}"> threw`, error)
    }
  }
  const onError = (error: Error): void => call('onError', () => latest.current.onError?.(error))
  const level = useLevelFile(src, kit.reader, { watch, onError })
  const content = useMemo(
    () =>
      level && (
        <KitContext value={{ kit, around: [...around, level.src] }}>
          {level.tree.nodes.map((node) => elementOf(node, kit.find))}
        </KitContext>
      ),
    [level, kit, around],
  )
  const [crashed, setCrashed] = useState(false)
  useAbsence(!level || crashed)
  const onCrash = (error: Error): void => {
    setCrashed(true)
    onError(error)
  }
  const onLoad = (): void => {
    setCrashed(false)
    call('onLoad', () => latest.current.onLoad?.())
  }
  const [awaited] = useState(() => new Awaited())
  if (!level) return level === null ? null : <primitive object={awaited} />
  const name = props.name || nameOf(level.tree, level.src)
  return (
    <LevelShell key={`${name} ${level.src}`} {...props} name={name} onError={onCrash}>
      {content}
      {children}
      <Arrival tree={level.tree} onLoad={onLoad} />
    </LevelShell>
  )
}

function faultOf(src: unknown, around: readonly string[]): string | undefined {
  if (typeof src !== 'string' || !src) return `<Level> has src ${describe(src)}. Give a URL.`
  const chain = [...around, src].join(' → ')
  if (around.includes(src)) return `A level holds itself: ${chain}. Remove one <Level>.`
  return around.length >= DEEPEST ? `Levels are over ${DEEPEST} deep: ${chain}. Flatten them.` : undefined
}

/** Loads a level from XML or scene settings. It has its own names and heap, and its faults do not stop the game. */
export function Level(props: LevelProps): ReactElement | null {
  const { log } = useEngine()
  const fault = faultOf(props.src, useContext(KitContext).around)
  if (fault) log.once('error', fault)
  return fault ? null : <LevelFromFile {...props} />
}
