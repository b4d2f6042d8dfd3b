import type { Accessor, Animation, Document, Node, Skin } from '@gltf-transform/core'
import { Quaternion } from 'three'
import { floatsOf, makeUnit } from './accessors.js'

export function mendRotation(node: Node): void {
  const rotation = new Quaternion(...node.getRotation())
  if (Math.abs(rotation.length() - 1) > 1e-6) node.setRotation(rotation.normalize().toArray())
}

/** Times must rise from 0. Two keys at one time are a jump, which glTF can only say with a very short step. */
function mendTimes(times: Float32Array): void {
  times[0] = Math.max(times[0], 0)
  for (let i = 1; i < times.length; i++) {
    if (times[i] <= times[i - 1]) times[i] = times[i - 1] + Math.max(times[i - 1] * 2 ** -23, 1e-9)
  }
}

export function mendAnimation(animation: Animation): void {
  for (const channel of animation.listChannels()) {
    const sampler = channel.getSampler()
    const times = floatsOf(sampler?.getInput())
    if (!sampler || !times?.length || !channel.getTargetNode()) {
      channel.dispose()
      continue
    }
    mendTimes(times)
    const values = floatsOf(sampler.getOutput())
    if (!values || channel.getTargetPath() !== 'rotation') continue
    // A spline keeps a tangent on each side of a key.
    const [first, step] = sampler.getInterpolation() === 'CUBICSPLINE' ? [4, 12] : [0, 4]
    for (let at = first; at < values.length; at += step) if (!makeUnit(values, at, 4)) values[at + 3] = 1
  }
  const used = new Set(animation.listChannels().map((channel) => channel.getSampler()))
  for (const sampler of animation.listSamplers()) if (!used.has(sampler)) sampler.dispose()
  if (used.size === 0) animation.dispose()
}

/** Loading pays for each accessor, and most tracks have the same times as another, or hold the same value. */
export function shareKeys(animations: readonly Animation[]): void {
  const known = new Map<string, Accessor>()
  const shared = (use: string | null, accessor: Accessor): Accessor => {
    const { buffer, byteOffset, byteLength } = accessor.getArray()!
    const bytes = Buffer.from(buffer, byteOffset, byteLength).toString('latin1')
    const key = `${use} ${accessor.getComponentType()} ${bytes}`
    if (!known.has(key)) known.set(key, accessor)
    return known.get(key)!
  }
  for (const channel of animations.flatMap((animation) => animation.listChannels())) {
    const sampler = channel.getSampler()!
    const [times, values] = [
      shared('times', sampler.getInput()!),
      shared(channel.getTargetPath(), sampler.getOutput()!),
    ]
    if (times !== sampler.getInput()) sampler.setInput(times)
    if (values !== sampler.getOutput()) sampler.setOutput(values)
  }
}

function topOf(node: Node): Node {
  let top = node
  for (let parent = top.getParentNode(); parent; parent = top.getParentNode()) top = parent
  return top
}

export function mendSkin(document: Document, skin: Skin): void {
  const matrices = floatsOf(skin.getInverseBindMatrices()) ?? []
  for (let at = 3; at < matrices.length; at += 4) matrices[at] = at % 16 === 15 ? 1 : 0

  // The joints must have an ancestor in common, and the scene does not count as one.
  const tops = new Set(skin.listJoints().map(topOf))
  if (tops.size <= 1) return
  const scenes = document.getRoot().listScenes()
  const showing = scenes.filter((scene) => scene.listChildren().some((child) => tops.has(child)))
  const parent = document.createNode()
  for (const top of tops) parent.addChild(top)
  for (const scene of showing) scene.addChild(parent)
  skin.setSkeleton(null)
}
