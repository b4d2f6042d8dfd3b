import { Bone, Group, Matrix4, Mesh, Object3D, PropertyBinding, Skeleton, SkinnedMesh } from 'three'
import type { FbxDocument } from '../../formats/fbx/document.js'
import type { FbxObject } from '../../formats/fbx/object.js'
import type { Take } from '../../formats/fbx/take.js'
import type { Materials } from './materials.js'
import { influenceOf } from './morphs.js'
import { Placement } from './placement.js'
import { Space } from './space.js'
import type { Surface } from './surface.js'

export interface FbxNode {
  readonly object: Object3D
  readonly placement: Placement
  readonly surface: Surface | undefined
  readonly meshes: Mesh[]
  /** Holds the children that do not inherit the node's scale, where that is uneven. */
  unscaled?: Object3D
}

const DEEPEST_NODE = 512

const parentOf = (model: FbxObject): FbxObject | undefined =>
  model.outputs.find(({ object, property }) => object.kind === 'Model' && property === '')?.object

/** The file's nodes as three's, with their meshes and skins. */
export class Hierarchy {
  readonly scene = new Group()
  readonly nodes = new Map<FbxObject, FbxNode>()
  private readonly space: Space
  private readonly joints = new Set<FbxObject>()
  /** Each name that is taken, and the last number that was put after it. */
  private readonly names = new Map<string, number>()

  constructor(
    private readonly document: FbxDocument,
    private readonly takes: Take[],
    private readonly materials: Materials,
    /** By the geometry that each was read from. */
    private readonly surfaces: ReadonlyMap<FbxObject, Surface>,
  ) {
    this.space = new Space(document.settings)
    const models = document.objects.filter(({ kind }) => kind === 'Model')
    for (const model of models) {
      if (/^(Limb|LimbNode|Root)$/.test(model.type)) this.joints.add(model)
      for (const { bone } of this.surfaceOf(model)?.skin?.joints ?? []) this.joints.add(bone ?? model)
    }
    for (const model of models) if (!parentOf(model)) this.add(model, undefined, 1)
    const lost = models.find((model) => !this.nodes.has(model))
    if (lost) throw lost.damaged('has a loop among its parents')

    // Clips from other files find bones by name, so bones choose first.
    for (const bones of [true, false])
      for (const [model, { object }] of this.nodes) if (this.joints.has(model) === bones) this.name(object, model.name)
    for (const node of this.nodes.values()) {
      const { object, meshes, unscaled } = node
      for (const mesh of meshes) if (mesh !== object) this.name(mesh, `${object.name}_${mesh.name || 'mesh'}`)
      if (unscaled) this.name(unscaled, `${object.name}_unscaled`)
      this.bind(node)
    }
    this.scene.updateMatrixWorld()
    for (const [model, { object }] of this.nodes)
      if (!object.matrixWorld.elements.every((value) => Math.abs(value) < 1e18))
        throw model.damaged('is out of all range')
  }

  private surfaceOf(model: FbxObject): Surface | undefined {
    const [geometry] = model.parts('Geometry', 'Mesh')
    return this.surfaces.get(geometry)
  }

  /** Blender writes metres, calls them centimetres and scales each root by 100. What hangs on a bone would grow too. */
  private rootUnit(model: FbxObject): number {
    const { unit } = this.space
    const size = Math.min(...model.triple('Lcl Scaling', 1).map(Math.abs))
    return this.document.fromBlender && unit < 1 && size * size * unit > 1 ? 1 : unit
  }

  private add(model: FbxObject, parent: FbxNode | undefined, depth: number): void {
    if (depth > DEEPEST_NODE) throw model.tooLarge(`is more than ${DEEPEST_NODE} nodes deep. Flatten the hierarchy`)
    const unit = parent?.placement.unit ?? this.rootUnit(model)
    const placement = new Placement(model, parent?.placement, unit, this.space, this.takes)
    const surface = this.surfaceOf(model)
    const meshes = surface ? this.meshesOf(surface, placement) : []
    const object = this.joints.has(model) ? new Bone() : meshes.length === 1 ? meshes[0] : new Group()
    for (const mesh of meshes) if (mesh !== object) object.add(mesh)
    const { position, quaternion, scale } = placement.pose()
    object.position.copy(position)
    object.quaternion.copy(quaternion)
    object.scale.copy(scale)
    const holder = parent && placement.undoes?.stretches ? this.unscaledOf(parent) : parent?.object
    ;(holder ?? this.scene).add(object)

    const node: FbxNode = { object, placement, surface, meshes }
    this.nodes.set(model, node)
    for (const inner of model.parts('Model'))
      if (parentOf(inner) === model && !this.nodes.has(inner)) this.add(inner, node, depth + 1)
  }

  private unscaledOf(node: FbxNode): Object3D {
    if (!node.unscaled) {
      node.unscaled = node.object instanceof Bone ? new Bone() : new Object3D()
      node.unscaled.scale.copy(node.placement.counterScale())
      node.object.add(node.unscaled)
    }
    return node.unscaled
  }

  private meshesOf(surface: Surface, placement: Placement): Mesh[] {
    const slots = placement.model.parts('Material')
    return surface.pieces(placement.geometryMatrix()).map(({ slot, geometry }) => {
      const material = this.materials.get(slots[slot] ?? slots[0], surface)
      const mesh = surface.skin ? new SkinnedMesh(geometry, material) : new Mesh(geometry, material)
      mesh.name = material.name
      if (surface.morphs.length > 0) mesh.morphTargetInfluences = surface.morphs.map((morph) => influenceOf(morph))
      return mesh
    })
  }

  private bind(node: FbxNode): void {
    const joints = node.surface?.skin?.joints
    if (!joints) return
    const toFile = this.space.matrix(node.placement.unit).invert()
    const bones = joints.map(({ bone }) => (bone ? this.nodes.get(bone)! : node))
    const inverses = bones.map(({ placement }, i) =>
      this.space.matrix(placement.unit).multiply(joints[i].bind).multiply(toFile),
    )
    const skeleton = new Skeleton(
      bones.map(({ object }) => object as Bone),
      inverses,
    )
    for (const mesh of node.meshes) (mesh as SkinnedMesh).bind(skeleton, new Matrix4())
  }

  private name(object: Object3D, wanted: string): void {
    const stem = PropertyBinding.sanitizeNodeName(wanted.replace(/\p{Cc}/gu, '')) || 'node'
    let [name, number] = [stem, this.names.get(stem) ?? 0]
    while (this.names.has(name)) name = `${stem}_${++number}`
    this.names.set(name, 0).set(stem, number)
    object.name = name
  }
}
