import type { Material, Mesh, Object3D } from 'three'
import type { Look } from './look.js'
import { isMaterial, type MaterialDescription } from './material-description.js'

/** Whether a description leaves a model its own look, and changes only the fields that it gives. */
const adjusts = (description: MaterialDescription): boolean =>
  description.color === undefined && description.map === undefined

/** Puts a look's material on a copy of a model. `materialFor` gives that material, or one of the model's own as the look adjusts it. */
export function dressModel(
  root: Object3D,
  given: NonNullable<Look['material']>,
  materialFor: (own?: Material) => Material,
): void {
  const common = isMaterial(given) || !adjusts(given.description) ? materialFor() : undefined
  root.traverse((object) => {
    const mesh = object as Mesh
    if (!mesh.isMesh) return
    mesh.material =
      common ?? (Array.isArray(mesh.material) ? mesh.material.map(materialFor) : materialFor(mesh.material))
  })
}
