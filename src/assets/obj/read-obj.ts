import { Group, Mesh, PropertyBinding, type BufferGeometry, type MeshStandardMaterial, type Object3D } from 'three'
import { parseObj, type ObjPart } from '../../formats/obj/parse-obj.js'
import { inStages } from '../in-stages.js'
import { ModelFiles } from '../model-files.js'
import type { ModelReader } from '../model.js'
import { uniqueName } from '../unique-name.js'
import { completeNormals } from './faces.js'
import { GeometryMaker } from './geometry.js'
import { readLibraries } from './libraries.js'
import { makeMaterial } from './material.js'

type Made = ObjPart & { mesh: Mesh }

/** Nests meshes by object, group and material, with no node for a level that has no name or only one mesh. */
function assemble(parts: Made[]): Object3D {
  const uses = new Map<string, number>()
  const fill = (parent: Object3D, members: Made[], [level, ...below]: ('object' | 'group')[]): void => {
    const sets = new Map<string, Made[]>()
    for (const part of members) {
      const name = level ? part[level] : part.material
      if (!sets.get(name)?.push(part)) sets.set(name, [part])
    }
    for (const [name, set] of sets) {
      if (level && name === '') {
        fill(parent, set, below)
        continue
      }
      const node =
        set.length === 1 && !(level === 'object' && set[0].group && set[0].group !== name) ? set[0].mesh : new Group()
      node.name = uniqueName(PropertyBinding.sanitizeNodeName(name) || 'mesh', uses)
      parent.add(node)
      if (node instanceof Group) fill(node, set, below)
    }
  }
  const scene = new Group()
  fill(scene, parts, ['object', 'group'])
  return scene
}

/** Reads a Wavefront OBJ file, with the materials of the MTL files that it names. */
export const readObj: ModelReader = async (data, source) => {
  const steps = parseObj(new Uint8Array(data), (message) => source.warn(message))
  const obj = await inStages(steps, source.pace, true)
  const files = new ModelFiles(source)
  const lookUp = await readLibraries(obj.libraries, source, files)
  const materials = new Map<string, Promise<MeshStandardMaterial>>()
  const make = async (name: string, vertexColors: boolean): Promise<MeshStandardMaterial> => {
    const { mtl, from } = lookUp(name)
    const material = Object.assign(await makeMaterial(mtl, from, files), { name, vertexColors })
    if (vertexColors && !mtl.values.kd) material.color.setScalar(1)
    return material
  }
  await inStages(completeNormals(obj), source.pace)
  const maker = new GeometryMaker(obj)
  const geometries: BufferGeometry[] = []
  for (const part of obj.parts) geometries.push(await inStages(maker.make(part), source.pace))
  const parts = obj.parts.map(async (part, i): Promise<Made> => {
    const geometry = geometries[i]
    const coloured = geometry.hasAttribute('color')
    const key = `${coloured} ${part.material}`
    if (!materials.has(key)) materials.set(key, make(part.material, coloured))
    return { ...part, mesh: new Mesh(geometry, await materials.get(key)) }
  })
  return { scene: assemble(await Promise.all(parts)), clips: [] }
}
