import { Document, type Node, type Skin } from '@gltf-transform/core'
import { Matrix4, type Object3D, type SkinnedMesh } from 'three'
import type { Model } from '../../assets/model.js'
import type { DiskSource } from '../model/disk-source.js'
import { cornersOf, isBone, isDrawn, isSkinned, nodesOf } from '../model/meshes.js'
import { createAccessor } from './accessors.js'
import { addClips } from './add-clips.js'
import { MaterialWriter } from './material-writer.js'
import { MeshWriter } from './mesh-writer.js'

type Nodes = ReadonlyMap<Object3D, Node>

function addSkin(document: Document, { skeleton, bindMatrix }: SkinnedMesh, nodes: Nodes): Skin {
  const skin = document.createSkin()
  const inverses = new Float32Array(skeleton.bones.length * 16)
  const used = new Set<Node>()
  skeleton.bones.forEach((bone, i) => {
    let joint = nodes.get(bone)
    if (!joint) throw new Error(`its bone "${bone.name}" is not among its nodes. Export the whole skeleton`)
    // glTF lists a joint once, so a child in the same place stands in for a second use.
    if (used.has(joint)) joint.addChild((joint = document.createNode(`${bone.name}_${i}`)))
    used.add(joint)
    skin.addJoint(joint)
    inverses.set(new Matrix4().multiplyMatrices(skeleton.boneInverses[i], bindMatrix).elements, i * 16)
  })
  return skin.setInverseBindMatrices(createAccessor(document, inverses, 16))
}

function addSkins(document: Document, nodes: Nodes): void {
  const skins = new Map<string, Skin>()
  const loose = new Set([...nodes.keys()].filter(isBone))
  for (const [object, node] of nodes) {
    if (!isSkinned(object) || !node.getMesh() || object.skeleton.bones.length === 0) continue
    const { bones, boneInverses } = object.skeleton
    const key = [
      bones.map(({ id }) => id),
      ...[object.bindMatrix, ...boneInverses].map(({ elements }) => elements),
    ].join()
    if (!skins.has(key)) skins.set(key, addSkin(document, object, nodes))
    node.setSkin(skins.get(key)!)
    for (const bone of bones) loose.delete(bone)
  }
  if (loose.size === 0) return
  // In glTF only a skin makes a node a bone. No mesh uses this one, so it costs nothing in a frame.
  const skin = document.createSkin('Bones that move no vertex')
  for (const bone of loose) skin.addJoint(nodes.get(bone)!)
}

/** Describes a model that one of our readers made, node for node. */
export function fromScene({ scene: root, clips }: Model, files: Pick<DiskSource, 'fileOf' | 'warn'>): Document {
  const document = new Document()
  const scene = document.createScene()
  document.getRoot().setDefaultScene(scene)
  const meshes = new MeshWriter(document, new MaterialWriter(document, files))

  root.updateMatrix()
  const rootIsScene = !root.name && !isDrawn(root) && !isBone(root) && root.matrix.equals(new Matrix4())
  const nodes = new Map<Object3D, Node>()
  for (const object of nodesOf(root).slice(rootIsScene ? 1 : 0)) {
    const node = document
      .createNode(object.name)
      .setTranslation(object.position.toArray())
      .setRotation(object.quaternion.toArray())
      .setScale(object.scale.toArray())
    if (isDrawn(object) && cornersOf(object) > 0) node.setMesh(meshes.write(object))
    ;(nodes.get(object.parent!) ?? scene).addChild(node)
    nodes.set(object, node)
  }
  addSkins(document, nodes)
  addClips(document, clips, nodes, files.warn)
  return document
}
