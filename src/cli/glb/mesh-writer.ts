import type { Accessor, Document, GLTF, Mesh as GltfMesh, Primitive } from '@gltf-transform/core'
import type { BufferAttribute, InterleavedBufferAttribute, Material, Mesh } from 'three'
import { isSkinned } from '../model/meshes.js'
import { createAccessor } from './accessors.js'
import type { MaterialWriter } from './material-writer.js'

type Attribute = BufferAttribute | InterleavedBufferAttribute

const UV_SETS = ['uv', 'uv1', 'uv2', 'uv3']
const MODES: Readonly<Record<string, GLTF.MeshPrimitiveMode>> = { Points: 0, LineSegments: 1, LineLoop: 2, Line: 3 }
const TRIANGLES = 4

function valuesOf(attribute: Attribute): Float32Array<ArrayBuffer> {
  const { count, itemSize } = attribute
  if (!attribute.normalized && 'isBufferAttribute' in attribute) return new Float32Array(attribute.array)
  return new Float32Array(count * itemSize).map((_, i) =>
    attribute.getComponent(Math.floor(i / itemSize), i % itemSize),
  )
}

/** Writes each geometry once, however many meshes share it. */
export class MeshWriter {
  private readonly meshes = new Map<string, GltfMesh>()
  private readonly accessors = new Map<Attribute, Accessor>()

  constructor(
    private readonly document: Document,
    private readonly materials: MaterialWriter,
  ) {}

  write(mesh: Mesh): GltfMesh {
    const [material] = [mesh.material].flat()
    const key = [mesh.geometry.id, material.uuid, mesh.type, mesh.morphTargetInfluences].join()
    if (!this.meshes.has(key)) {
      const written = this.document.createMesh(mesh.geometry.name).addPrimitive(this.primitive(mesh, material))
      this.meshes.set(key, written.setWeights([...(mesh.morphTargetInfluences ?? [])]))
    }
    return this.meshes.get(key)!
  }

  private primitive(mesh: Mesh, material: Material): Primitive {
    const { attributes, index } = mesh.geometry
    const primitive = this.document.createPrimitive().setMode(MODES[mesh.type] ?? TRIANGLES)
    const add = (
      semantic: string,
      name: string,
      pack?: (values: Float32Array) => Uint8Array<ArrayBuffer> | Uint16Array<ArrayBuffer>,
    ): void => {
      const attribute = attributes[name]
      if (!attribute) return
      const make = (): Accessor => {
        const values = valuesOf(attribute)
        return createAccessor(this.document, pack?.(values) ?? values, attribute.itemSize)
      }
      primitive.setAttribute(semantic, this.once(attribute, make))
    }

    add('POSITION', 'position')
    // A glTF mesh is flat when it has no normals, and tinted whenever it has colours.
    if (!('flatShading' in material && material.flatShading)) add('NORMAL', 'normal')
    if (primitive.getAttribute('NORMAL') && attributes.tangent?.itemSize === 4) add('TANGENT', 'tangent')
    if (material.vertexColors) add('COLOR_0', 'color')
    UV_SETS.forEach((name, set) => add(`TEXCOORD_${set}`, name))
    if (isSkinned(mesh) && mesh.skeleton.bones.length > 0) {
      const few = mesh.skeleton.bones.length <= 256
      add('JOINTS_0', 'skinIndex', (values) => (few ? new Uint8Array(values) : new Uint16Array(values)))
      add('WEIGHTS_0', 'skinWeight')
    }
    if (index)
      primitive.setIndices(this.once(index, () => createAccessor(this.document, new Uint32Array(index.array), 1)))
    this.addMorphs(mesh, primitive)
    return primitive.setMaterial(this.materials.write(material, primitive.getAttribute('TANGENT') !== null))
  }

  private addMorphs({ geometry, morphTargetDictionary = {} }: Mesh, primitive: Primitive): void {
    const names = new Map(Object.entries(morphTargetDictionary).map(([name, i]) => [i, name]))
    geometry.morphAttributes.position?.forEach((_, i) => {
      const target = this.document.createPrimitiveTarget(names.get(i) ?? String(i))
      for (const name of ['position', 'normal'] as const) {
        const morph = geometry.morphAttributes[name]?.[i]
        if (!morph || !primitive.getAttribute(name.toUpperCase())) continue
        const make = (): Accessor => {
          const base = geometry.morphTargetsRelative ? undefined : valuesOf(geometry.attributes[name])
          const shifts = valuesOf(morph).map((value, at) => value - (base?.[at] ?? 0))
          // A smile moves few of a character's vertices.
          const moved = shifts.reduce((sum, value) => sum + (value === 0 ? 0 : 1), 0)
          return createAccessor(this.document, shifts, 3).setSparse(moved > 0 && moved < shifts.length / 6)
        }
        target.setAttribute(name.toUpperCase(), this.once(morph, make))
      }
      primitive.addTarget(target)
    })
  }

  private once(attribute: Attribute, make: () => Accessor): Accessor {
    if (!this.accessors.has(attribute)) this.accessors.set(attribute, make())
    return this.accessors.get(attribute)!
  }
}
