import { Object3D, Scene, type Camera, type WebGLRenderer } from 'three'

/** Objects that are drawn once, in the order given. */
export class DrawList {
  count = 0
  private readonly scene = Object.assign(new Scene(), { matrixWorldAutoUpdate: false })
  /** Fills the list, which would give up its storage if it were shortened. */
  private readonly blank = Object.assign(new Object3D(), { visible: false })
  private readonly fresh: Object3D[] = []

  add(object: Object3D): void {
    this.scene.children[this.count++] = object
  }

  /** Links an object's program with the next draw, so that nothing links when a light first reaches it. */
  compileSoon(object: Object3D): void {
    this.fresh.push(object)
  }

  draw(renderer: WebGLRenderer, camera: Camera): void {
    const { scene, fresh } = this
    if (fresh.length > 0) renderer.compile(Object.assign(new Scene(), { children: fresh.splice(0) }), camera, scene)
    renderer.render(scene, camera)
    scene.children.fill(this.blank, 0, this.count)
    this.count = 0
  }
}
