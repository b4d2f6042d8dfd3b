import { useContext, useSyncExternalStore, type ReactElement } from 'react'
import { exposeTree } from '../hooks/react-outline.js'
import { useEngine } from '../hooks/use-engine.js'
import { useLatest } from '../hooks/use-latest.js'
import { useLifetime } from '../hooks/use-lifetime.js'
import { useNode, type NodeProps, type NodeRef } from '../hooks/use-node.js'
import { describe } from '../src/formats/describe.js'
import { Streaming } from '../src/level/streaming/streaming.js'
import { WorldObject, type WorldOptions } from '../src/level/streaming/world-object.js'
import { Level } from './level.js'
import { KitContext, useKit, type KitProps } from './level/use-kit.js'
import { StreamedLevelView } from './world/streamed-level-view.js'

export interface WorldProps extends NodeProps, KitProps, WorldOptions {
  /** The URL of the world's XML. A new one starts afresh, and forgets what the old one's levels remembered. */
  src: string
  /** An Object3D with `levels`, `load`, `unload`, `release` and `retry`. */
  ref?: NodeRef<WorldObject>
}

/** Streams levels in and out by the camera's distance, or on command. */
export function World(props: WorldProps): ReactElement {
  const { src, ref, visible = true, children } = props
  const engine = useEngine()
  // A level that is unloaded is remembered as a save would keep it.
  exposeTree(engine)
  const { around } = useContext(KitContext)
  const kit = useKit(props, Level)
  const latest = useLatest(kit)
  const world = useNode(WorldObject, { ...props, static: true }, (node) => {
    // A game's own <Actor> must be given every actor.
    node.options = kit.components.Actor || kit.components.Actors ? { ...props, pack: false } : props
  })
  useLifetime(() => {
    if (typeof src === 'string' && src) return world.open(src, () => latest.current.reader)
    engine.log.error(`<World> has src ${describe(src)}. Give a URL.`)
    return () => {}
  }, [engine, world, src])
  const members = useSyncExternalStore(engine.system(Streaming).subscribe, () => world.members)
  return (
    <primitive object={world} ref={ref} visible={visible}>
      {members.map((level) => (
        <StreamedLevelView key={level.scope} level={level} kit={kit} around={around} />
      ))}
      {children}
    </primitive>
  )
}
