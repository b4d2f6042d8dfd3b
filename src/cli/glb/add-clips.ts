import type { Accessor, Document, GLTF, Node } from '@gltf-transform/core'
import { InterpolateDiscrete, type AnimationClip, type KeyframeTrack, type Object3D } from 'three'
import { createAccessor } from './accessors.js'

interface Keys {
  readonly times: number[]
  readonly values: number[][]
}

const PATHS: Readonly<Record<string, GLTF.AnimationChannelTargetPath>> = {
  position: 'translation',
  quaternion: 'rotation',
  scale: 'scale',
  morphTargetInfluences: 'weights',
}

/** A track's keys, without those in the middle of a hold. */
function keysOf(track: KeyframeTrack): Keys {
  const size = track.getValueSize()
  const keys: Keys = { times: [], values: [] }
  const { times, values } = keys
  for (let i = 0; i < track.times.length; i++) {
    const value = Array.from(track.values.subarray(i * size, (i + 1) * size))
    if (!Number.isFinite(track.times[i]) || !value.every(Number.isFinite)) continue
    const same = (other?: number[]): boolean => other?.every((part, at) => part === value[at]) ?? false
    if (same(values.at(-1)) && same(values.at(-2))) {
      times.pop()
      values.pop()
    }
    times.push(track.times[i])
    values.push(value)
  }
  return keys
}

export function addClips(
  document: Document,
  clips: readonly AnimationClip[],
  nodes: ReadonlyMap<Object3D, Node>,
  warn: (message: string) => void,
): void {
  const byName = new Map([...nodes].toReversed().map(([{ name }, node]) => [name, node]))
  const floats = (numbers: number[], size: number): Accessor =>
    createAccessor(document, new Float32Array(numbers), size)

  for (const clip of clips) {
    const channels = [...new Map(clip.tracks.map((track) => [track.name, track])).values()].flatMap((track) => {
      const dot = track.name.lastIndexOf('.')
      const [node, path] = [byName.get(track.name.slice(0, dot)), PATHS[track.name.slice(dot + 1)]]
      const fits = path !== 'weights' || node?.getMesh()?.getWeights().length === track.getValueSize()
      const keys = keysOf(track)
      if (node && path && fits && keys.times.length > 0) return [{ node, path, track, ...keys }]
      warn(`the track "${track.name}" of the clip "${clip.name}" is left out: it moves nothing in the model.`)
      return []
    })
    if (channels.length === 0) {
      warn(`the clip "${clip.name}" is left out: it has no keys.`)
      continue
    }
    // A glTF clip lasts until its last key.
    if (channels.every(({ times }) => times.at(-1)! < Math.fround(clip.duration))) {
      channels[0].times.push(clip.duration)
      channels[0].values.push(channels[0].values.at(-1)!)
    }

    const animation = document.createAnimation(clip.name)
    for (const { node, path, track, times, values } of channels) {
      const sampler = document
        .createAnimationSampler()
        .setInterpolation(track.getInterpolation() === InterpolateDiscrete ? 'STEP' : 'LINEAR')
        .setInput(floats(times, 1))
        .setOutput(floats(values.flat(), path === 'weights' ? 1 : track.getValueSize()))
      const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler)
      animation.addSampler(sampler).addChannel(channel)
    }
  }
}
