import { damaged, primitivesOf, WIDTHS, type Accessor, type Gltf } from './json.js'

/** three walks a hierarchy by recursion. */
const MOST_LEVELS = 512
const TYPES: Partial<Record<string, Accessor['type']>> = {
  POSITION: 'VEC3',
  NORMAL: 'VEC3',
  JOINTS_0: 'VEC4',
  WEIGHTS_0: 'VEC4',
  TEXCOORD_0: 'VEC2',
  translation: 'VEC3',
  rotation: 'VEC4',
  scale: 'VEC3',
}

/** The nodes with no parent, once the rest are known to hang from them as trees. */
export function rootsOf({ nodes = [] }: Gltf): number[] {
  const parents = new Map<number, number>()
  nodes.forEach(({ children = [] }, parent) => {
    for (const child of children) {
      if (parents.has(child))
        damaged(`nodes[${child}] is a child of both nodes[${parents.get(child)}] and nodes[${parent}]`)
      parents.set(child, parent)
    }
  })
  const roots = [...nodes.keys()].filter((node) => !parents.has(node))
  const levels = new Map(roots.map((root) => [root, 1]))
  for (const [node, level] of levels) {
    if (level > MOST_LEVELS) throw new Error(`nodes[${node}] is over ${MOST_LEVELS} levels deep. Flatten the hierarchy`)
    for (const child of nodes[node].children ?? []) levels.set(child, level + 1)
  }
  let stray = nodes.findIndex((_, node) => !levels.has(node))
  if (stray < 0) return roots
  // It may only hang from the cycle.
  for (const seen = new Set<number>(); !seen.has(stray); stray = parents.get(stray)!) seen.add(stray)
  return damaged(`nodes[${stray}] is its own ancestor`)
}

/** Checks that the accessors of each primitive, skin and animation suit it and each other. */
export function checkParts(json: Gltf): void {
  const { accessors = [], nodes = [], meshes = [] } = json
  const expect = (index: number, place: string, type?: string, count?: number): void => {
    const found = accessors[index]
    if (type && found.type !== type) damaged(`accessors[${index}] is ${found.type}, and ${place} needs ${type}`)
    if (count !== undefined && found.count !== count) {
      damaged(`accessors[${index}] has ${found.count} items, and ${place} needs ${count}`)
    }
  }
  const expectAlike = (sets: Record<string, number>[], place: string): void => {
    const count = accessors[sets[0].POSITION ?? Object.values(sets[0])[0]]?.count
    for (const [name, index] of sets.flatMap((set) => Object.entries(set))) {
      expect(index, place, Object.hasOwn(TYPES, name) ? TYPES[name] : undefined, count)
    }
  }
  for (const [{ attributes, targets = [], indices }, place] of primitivesOf(json)) {
    expectAlike([attributes, ...targets], place)
    if (indices !== undefined) expect(indices, `${place}.indices`, 'SCALAR')
  }
  nodes.forEach(({ extensions }, n) => {
    const instances = extensions?.EXT_mesh_gpu_instancing
    if (instances) expectAlike([instances.attributes], `nodes[${n}]`)
  })
  json.skins?.forEach(({ joints, inverseBindMatrices: matrices }, s) => {
    if (matrices !== undefined)
      expect(matrices, `skins[${s}]`, 'MAT4', Math.max(joints.length, accessors[matrices].count))
  })
  json.animations?.forEach(({ channels, samplers }, a) => {
    channels.forEach(({ sampler, target: { node, path } }, c) => {
      const place = `animations[${a}].channels[${c}]`
      if (sampler >= samplers.length) damaged(`${place} names samplers[${sampler}], and there are ${samplers.length}`)
      if (node === undefined) return
      const { input, output, interpolation } = samplers[sampler]
      expect(input, place, 'SCALAR')
      const keys = accessors[input].count * (interpolation === 'CUBICSPLINE' ? 3 : 1)
      if (['translation', 'rotation', 'scale'].includes(path)) expect(output, place, TYPES[path], keys)
      const morphs = meshes[nodes[node].mesh ?? -1]?.primitives[0]?.targets?.length
      if (path === 'weights' && morphs)
        expect(output, place, undefined, (keys * morphs) / WIDTHS[accessors[output].type])
    })
  })
}
