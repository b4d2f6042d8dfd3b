import { Layers, type BufferGeometry, type InstancedMesh, type Material, type Mesh } from 'three'

const nothing = (): void => {}

/** The mesh itself, seen through an object that can have another material or geometry, and has no children or hooks. */
export function viewOf(mesh: Mesh, own: { material: Material | Material[]; geometry?: BufferGeometry }): Mesh {
  // three's listeners, which free an instanced mesh's buffers, must land on the mesh and not on its view.
  mesh.addEventListener('dispose', nothing)
  const fields = {
    ...own,
    children: [],
    visible: true,
    frustumCulled: false,
    layers: new Layers(),
    onBeforeRender: nothing,
    onAfterRender: nothing,
  }
  return Object.create(mesh, Object.getOwnPropertyDescriptors(fields)) as Mesh
}

/** Meshes with the same variant share a program. A material that changed program between draws would make three allocate. */
export function variantOf(mesh: Mesh): string {
  const { isInstancedMesh, instanceColor, morphTexture } = mesh as Partial<InstancedMesh>
  const { position, normal, color } = mesh.geometry.morphAttributes
  const flags = [
    isInstancedMesh,
    instanceColor,
    morphTexture,
    normal,
    color,
    'skeleton' in mesh,
    'isBatchedMesh' in mesh,
  ]
  return `${flags.map(Boolean).join()} ${position?.length}`
}
