import {
  createElement,
  useInsertionEffect,
  useMemo,
  useState,
  useSyncExternalStore,
  type ComponentType,
  type ReactElement,
  type ReactNode,
} from 'react'
import { Level } from '../../components/level.js'
import { LevelShell } from '../../components/level/shell.js'
import { KitContext, useKit, type Kit, type KitProps } from '../../components/level/use-kit.js'
import { useEngine } from '../../hooks/use-engine.js'
import { useLifetime } from '../../hooks/use-lifetime.js'
import type { EditSession } from '../../src/editing/session.js'
import { nameOf } from '../../src/level/level-asset.js'
import type { Cell } from './cell.js'
import { BAKED, LiveLevel } from './live-level.js'
import { GuestContext, LiveNodes } from './live-node.js'
import { hearBakes } from './watch-bakes.js'

export interface SceneProps extends KitProps {
  session: EditSession
}

/** A session's level in this engine, which is not ready until that has been read. */
export function useLiveLevel({ session, components, shaders }: SceneProps): {
  live: LiveLevel
  kit: Kit
  read: boolean
} {
  const engine = useEngine()
  const kit = useKit({ components, shaders }, Level)
  const [live] = useState(() => new LiveLevel(engine, session, kit))
  const [read, setRead] = useState(false)
  useInsertionEffect(() => live.setKit(kit), [live, kit])
  useLifetime(() => hearBakes(live), [live])
  useLifetime(() => {
    const running = new AbortController()
    const release = engine.loading.hold()
    const start = async (): Promise<void> => {
      await live.start(running.signal).catch((error: unknown) => engine.log.error('Could not show the level', error))
      if (!running.signal.aborted) engine.host.commit(() => setRead(true))
      release()
    }
    void start()
    return () => running.abort()
  }, [engine, live])
  return { live, kit, read }
}

/** The level's own `<Physics>`, which a bake may have put inside a `<Lightmap>` or a `<NavMesh>`. */
function physicsIn({ shown: { children } }: Cell): Cell | undefined {
  const wrappers = children.filter(({ node }) => BAKED.includes(node.type))
  return children.find(({ node }) => node.type === 'Physics') ?? wrappers.map(physicsIn).find(Boolean)
}

/** The level in the shell and scope that `<Level>` gives it. `children` share its physics. */
export function LevelScene({ live, kit, children }: { live: LiveLevel; kit: Kit; children?: ReactNode }): ReactElement {
  const { session } = live
  const url = useSyncExternalStore(session.subscribe, () => session.state.url)
  const name = useSyncExternalStore(session.subscribe, () => nameOf(session.state.tree, url))
  const context = useMemo(() => ({ kit, around: [url] }), [kit, url])
  const [host] = useState(() => physicsIn(live.root))
  const guests = useMemo(() => ({ host, guest: children }), [host, children])
  const scene = (
    <GuestContext value={guests}>
      <LevelShell key={name} name={name}>
        <KitContext value={context}>
          <LiveNodes root={live.root} />
        </KitContext>
      </LevelShell>
      {!host && children}
    </GuestContext>
  )
  if (!Object.hasOwn(kit.components, 'Physics')) return scene
  return createElement(kit.find('Physics') as ComponentType, null, scene)
}
