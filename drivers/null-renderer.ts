import { Frustum, Matrix4, type Camera, type InstancedMesh, type Mesh, type Object3D, type Scene } from 'three'
import type { Stats } from '../src/kernel/stats.js'

type Drawable = Object3D & Partial<Pick<InstancedMesh, 'geometry' | 'material' | 'count' | 'isMesh'>>

const nothing = (): void => {}

/** Stands in for WebGLRenderer in Node. It runs the scene's hooks and counts what a main pass would draw. */
export class NullRenderer {
  stats: Stats | undefined
  readonly setSize = nothing
  readonly setPixelRatio = nothing
  private readonly frustum = new Frustum()
  private readonly projection = new Matrix4()

  constructor(readonly domElement: EventTarget) {}

  render(scene: Scene, camera: Camera): void {
    scene.updateMatrixWorld()
    if (!camera.parent) camera.updateMatrixWorld()
    // three's types give a scene the arguments of a mesh's hooks, which it does not get.
    const hooks = scene as unknown as Record<'onBeforeRender' | 'onAfterRender', (...args: unknown[]) => void>
    hooks.onBeforeRender(this, scene, camera, null)
    this.frustum.setFromProjectionMatrix(
      this.projection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    )
    scene.traverseVisible((object) => {
      if (object.layers.test(camera.layers)) this.count(object)
    })
    hooks.onAfterRender(this, scene, camera)
  }

  private count(object: Drawable): void {
    const { geometry, material, count = 1 } = object
    if (!this.stats || !geometry || !material || count === 0) return
    if (object.frustumCulled && !(object as Mesh).intersectsFrustum(this.frustum)) return
    this.stats.drawCalls += Array.isArray(material) ? geometry.groups.length : Number(material.visible)
    if (object.isMesh)
      this.stats.triangles += (((geometry.index ?? geometry.attributes.position)?.count ?? 0) / 3) * count
  }
}
