import { Triangle, Vector3, type Mesh, type Object3D } from 'three'

/** Where a ray met something. Everything is in world space. */
export class Hit {
  /** The `<Actor>` or `<Actors>` that the mesh is in, or the mesh itself when it is in none. */
  actor!: Object3D
  mesh!: Mesh
  /** Which copy, in an `<Actors>` or an InstancedMesh. */
  instanceId: number | undefined = undefined
  /** Its `index` counts triangles in the geometry's own order, and `a`, `b` and `c` are its corners. */
  readonly triangle: Triangle & { index: number } = Object.assign(new Triangle(), { index: -1 })
  readonly point: Vector3 = new Vector3()
  /** The triangle's, of unit length, on the side that the ray came from. */
  readonly normal: Vector3 = new Vector3()
  /** From the ray's origin, in metres. */
  distance = 0

  copy(other: Hit): this {
    this.actor = other.actor
    this.mesh = other.mesh
    this.instanceId = other.instanceId
    this.triangle.copy(other.triangle).index = other.triangle.index
    this.point.copy(other.point)
    this.normal.copy(other.normal)
    this.distance = other.distance
    return this
  }

  clone(): Hit {
    return new Hit().copy(this)
  }
}
