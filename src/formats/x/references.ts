import type { Reference, XObject, XType } from './objects.js'
import type { Tokens } from './tokens.js'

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

/** How many numbers references may repeat, beyond those that the file holds. */
const MOST_REPEATED = 5_000_000

/** Refuses a file whose meshes and clips refer to large data so often that reading them would take minutes. */
export function checkRepeats(objects: readonly XObject[], tokens: Tokens): void {
  const ownSize = (object: XObject): number =>
    [...Object.values(object), ...Object.values(('faces' in object && object.faces) || {})].reduce<number>(
      (sum, member) => sum + ((member as Partial<ArrayLike<unknown>> | undefined)?.length ?? 0),
      0,
    )
  const sizes = new Map<XObject, number>()
  function sizeOf(object: XObject): number {
    if (sizes.has(object)) return sizes.get(object)!
    let size = ownSize(object)
    for (const child of object.children) {
      if (child.type === 'Reference' || child.type === 'Frame') continue
      if (TARGETS[object.type]?.includes(child.type)) size += sizeOf(child)
    }
    sizes.set(object, size)
    return size
  }
  let left = objects.reduce((sum, object) => sum + ownSize(object), MOST_REPEATED)
  for (const object of objects) {
    if (object.type !== 'Mesh' && object.type !== 'AnimationSet') continue
    left -= sizeOf(object)
    if (left < 0)
      tokens.fail(
        `references repeat more than ${MOST_REPEATED} numbers`,
        object.at,
        'Split the model into several files',
      )
  }
}
