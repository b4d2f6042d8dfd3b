import type { GLTF } from '@gltf-transform/core'

const TRIANGLES = 4

function shareSamplers(animation: GLTF.IAnimation): void {
  const kept: GLTF.IAnimationSampler[] = []
  const places = new Map<string, number>()
  for (const channel of animation.channels) {
    const sampler = animation.samplers[channel.sampler]
    const key = JSON.stringify(sampler)
    if (!places.has(key)) places.set(key, kept.push(sampler) - 1)
    channel.sampler = places.get(key)!
  }
  animation.samplers = kept
}

/** Leaves out what repeats another part or says a default, as a small file's load is much of it the reading of its JSON. */
export function compact({ accessors = [], bufferViews = [], meshes = [], animations = [] }: GLTF.IGLTF): void {
  for (const part of [...accessors, ...bufferViews]) if (part.byteOffset === 0) delete part.byteOffset
  for (const primitive of meshes.flatMap(({ primitives }) => primitives)) {
    if (primitive.mode === TRIANGLES) delete primitive.mode
  }
  for (const animation of animations) {
    shareSamplers(animation)
    for (const sampler of animation.samplers) if (sampler.interpolation === 'LINEAR') delete sampler.interpolation
  }
}
