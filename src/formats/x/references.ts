import type { Reference, XObject, XType } from './objects.js'

/** What a reference may mean inside each kind of object, likeliest first: a frame, its mesh and its material often share a name. */
const TARGETS: Partial<Record<XType, readonly XType[]>> = {
  Frame: ['Mesh', 'Frame', 'FrameTransformMatrix'],
  Mesh: [
    'MeshMaterialList',
    'MeshNormals',
    'MeshTextureCoords',
    'MeshVertexColors',
    'SkinWeights',
    'DeclData',
    'FVFData',
    'Material',
  ],
  MeshMaterialList: ['Material'],
  Material: ['TextureFilename', 'NormalmapFilename', 'EffectInstance'],
  AnimationSet: ['Animation'],
  Animation: ['Frame', 'AnimationKey'],
}

/** Exporters replace odd characters in an object's name, but not always where they refer to it. */
export const looseName = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '_')

/** How many of `items`, which are sorted, come before the first that fails `test`. */
export function countWhile<T>(items: readonly T[], test: (item: T) => boolean): number {
  let [low, high] = [0, items.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (test(items[middle])) low = middle + 1
    else high = middle
  }
  return low
}

function keysOf({ guid, name }: XObject | Reference): string[] {
  return [...(guid ? [`guid ${guid}`] : []), ...(name ? [`name ${name}`, `like ${looseName(name)}`] : [])]
}

/** Puts in each reference's place the object that it names, and gives all that were named by a frame or a set. `objects` is in file order. */
export function resolveReferences(objects: readonly XObject[]): Set<XObject> {
  const index = new Map<string, XObject[]>()
  for (const object of objects) {
    for (const key of keysOf(object).map((each) => `${object.type} ${each}`)) {
      if (!index.get(key)?.push(object)) index.set(key, [object])
    }
  }
  function find(reference: Reference, parent: XObject): XObject | undefined {
    for (const key of keysOf(reference)) {
      for (const type of TARGETS[parent.type] ?? []) {
        const found = index.get(`${type} ${key}`)
        if (!found) continue
        // DirectX animates the first frame of a name. Elsewhere a name that is used again means the latest.
        if (parent.type === 'Animation' && type === 'Frame') return found[0]
        return found[Math.max(0, countWhile(found, ({ at }) => at < reference.at) - 1)]
      }
    }
    return undefined
  }

  const placed = new Set<XObject>()
  for (const parent of objects) {
    parent.children.forEach((child, i) => {
      const target = child.type === 'Reference' && find(child, parent)
      if (!target) return
      parent.children[i] = target
      if (parent.type !== 'Animation') placed.add(target)
    })
  }
  return placed
}
