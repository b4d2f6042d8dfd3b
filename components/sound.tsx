import type { ReactElement } from 'react'
import { useLifetime } from '../hooks/use-lifetime.js'
import { useNode, type NodeProps, type NodeRef } from '../hooks/use-node.js'
import { useSoundGroup } from '../hooks/use-sound-group.js'
import { useSoundSource } from '../hooks/use-sound-source.js'
import type { SoundSettings } from '../src/audio/options.js'
import { SoundObject } from '../src/audio/sound-node.js'

export interface SoundProps extends SoundSettings, Pick<NodeProps, 'name' | 'tags' | 'position'> {
  /** The URL of a WAV, Ogg or MP3 file. */
  src: string
  /** Turning true plays it from the beginning, and turning false stops it. Default true. */
  playing?: boolean
  /** Holds it where it is while true. Default false. */
  suspended?: boolean
  /** Whether it comes from its place. Default: true with a `position`, or inside an actor, a light or a mesh. */
  positional?: boolean
  /** An Object3D with `play()`, `stop()` and its latest `voice`. */
  ref?: NodeRef<SoundObject>
}

/** Plays a sound while it is mounted: from its place if it has one, and otherwise in the background. */
export function Sound(props: SoundProps): ReactElement {
  const { src, playing = true, suspended = false, positional, name, tags, position, ref, ...settings } = props
  const source = useSoundSource(src, settings)
  const sound = useNode(SoundObject, { name, tags, position }, (node) =>
    node.configure(source, positional ?? (position && true), suspended),
  )
  useLifetime(() => {
    if (playing) sound.play()
    return () => sound.stop()
  }, [sound, source, playing])
  return <primitive object={sound} ref={ref} />
}

export interface SoundGroupProps {
  /** The `group` of the sounds that it governs. Default `master`, which governs them all. */
  name?: string
  /** A factor on their amplitude. Default 1. */
  volume?: number
  /** Silences them. They go on playing. Default false. */
  muted?: boolean
}

/** Sets the volume of a group of sounds, wherever they are, while it is mounted. */
export function SoundGroup({ name, volume, muted }: SoundGroupProps): null {
  const group = useSoundGroup(name)
  useLifetime(() => group.volumes.add(volume), [group, volume])
  useLifetime(() => group.mutings.add(muted), [group, muted])
  return null
}
