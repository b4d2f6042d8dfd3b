import { useContext, useInsertionEffect, useLayoutEffect, useMemo } from 'react'
import type { SoundOptions } from '../src/audio/options.js'
import { SavedSounds } from '../src/audio/saved-sounds.js'
import { Source } from '../src/audio/source.js'
import { ScopeContext } from './scope-context.js'
import { useEngine } from './use-engine.js'
import { useLifetime } from './use-lifetime.js'

/** Keeps a sound file loaded, with the latest options, while the component is mounted. */
export function useSoundSource(src: string, options: SoundOptions): Source {
  const engine = useEngine()
  const scope = useContext(ScopeContext)
  const source = useMemo(() => new Source(engine, typeof src === 'string' ? src : '', scope), [engine, src, scope])
  engine.system(SavedSounds)
  useInsertionEffect(() => source.configure(options))
  useLifetime(() => source.open(), [source])
  useLayoutEffect(() => {
    source.hide(false)
    return () => source.hide(true)
  }, [source])
  return source
}
