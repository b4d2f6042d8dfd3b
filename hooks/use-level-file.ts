import { useState } from 'react'
import { Assets } from '../src/assets/assets.js'
import { toError } from '../src/formats/describe.js'
import { keepUnchanged } from '../src/level/keep-unchanged.js'
import { keyOf, levelAsset, readLevelFile, type LevelReader } from '../src/level/level-asset.js'
import { LevelReads } from '../src/level/level-reads.js'
import type { LevelTree } from '../src/level/tree.js'
import { watchFile } from '../src/level/watch-file.js'
import { useEngine } from './use-engine.js'
import { useLatest } from './use-latest.js'
import { useLifetime } from './use-lifetime.js'

export interface LevelFileOptions {
  /** Reads the file again when it changes. Default: in a browser, in a development build. */
  watch?: boolean
  /** Hears of a file that is missing or has mistakes, after that has been logged. */
  onError?: (error: Error) => void
}

export interface ReadLevel {
  readonly src: string
  readonly tree: LevelTree
}

function inDevelopment(): boolean {
  try {
    // Bundlers put the value in place of this very text, and without one there is no `process`.
    return process.env.NODE_ENV !== 'production'
  } catch {
    return false
  }
}

/**
 * A level's tree once it has arrived, and each later edit of it, or null if it cannot be read. The level before stays
 * until the next has been read.
 */
export function useLevelFile(
  src: string,
  reader: LevelReader,
  options: LevelFileOptions,
): ReadLevel | null | undefined {
  const engine = useEngine()
  const { watch = !engine.host.read && !/^(data|blob):/.test(src) && inDevelopment() } = options
  const latest = useLatest(options)
  const [level, setLevel] = useState<ReadLevel | null>()
  useLifetime(() => {
    const lease = engine.system(Assets).acquire(levelAsset(reader), src)
    const asset = lease.value
    const read = engine.system(LevelReads).hold()
    let wanted = true
    let unwatch: (() => void) | undefined
    const show = (tree: LevelTree): void =>
      setLevel((old) => ({
        src,
        tree: old?.src === src ? { ...tree, nodes: keepUnchanged(old.tree.nodes, tree.nodes) } : tree,
      }))
    const reread = async (bytes: Uint8Array): Promise<void> => {
      const { tree, error } = await readLevelFile(bytes, src, reader).catch((thrown: unknown) => {
        engine.log.error(`Could not load the level "${src}"`, thrown)
        return { tree: undefined, error: toError(thrown) }
      })
      // A half-typed edit must not take away the actors that it touches.
      if (wanted) engine.host.commit(() => (error ? latest.current.onError?.(error) : show(tree!)))
    }
    const arrive = (): void => {
      read()
      const { tree, bytes, error = asset.error } = asset.value ?? {}
      if (watch) unwatch = watchFile(engine, src, bytes, reread)
      if (tree) show(tree)
      else setLevel(null)
      if (error) latest.current.onError?.(error)
    }
    const unlisten = asset.settled ? arrive() : asset.onSettled(arrive)
    return () => {
      wanted = false
      read()
      unlisten?.()
      unwatch?.()
      lease.release()
    }
  }, [engine, src, keyOf(reader), watch])
  return level
}
