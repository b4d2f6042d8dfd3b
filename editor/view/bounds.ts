import { Box3, Vector3, type InstancedMesh, type Mesh, type Object3D } from 'three'
import { ActorsObject } from '../../src/render/actors.js'
import { POSE } from '../../src/scene/motion.js'
import { SceneNode } from '../../src/scene/node.js'

/** Their meshes are placed by their shaders. */
const UNBOUNDED = new Set(['Skybox', 'Clouds', 'LensFlare', 'HeatHaze'])

const box = new Box3()
const point = new Vector3()

/** Grows `bounds` round the meshes in an object, in world space. `skip` leaves out a branch below it. */
export function encloseMeshes(object: Object3D, bounds: Box3, skip?: (object: Object3D) => boolean): Box3 {
  if (!object.visible || (object instanceof SceneNode && UNBOUNDED.has(object.component))) return bounds
  if (object instanceof ActorsObject) {
    const poses = object.copyPoses
    box.makeEmpty()
    for (let i = 0; i < object.count; i++) box.expandByPoint(point.fromArray(poses, i * POSE))
    if (object.count > 0) bounds.union(box.expandByScalar(0.5).applyMatrix4(object.matrixWorld))
  } else if ((object as Partial<Mesh>).isMesh) {
    const mesh = object as InstancedMesh
    const shape = mesh.isInstancedMesh ? mesh : mesh.geometry
    if (!shape.boundingBox) shape.computeBoundingBox()
    bounds.union(box.copy(shape.boundingBox!).applyMatrix4(object.matrixWorld))
  }
  for (const child of object.children) if (!skip?.(child)) encloseMeshes(child, bounds, skip)
  return bounds
}
