import { Object3D, type Mesh, type WebGLRenderer, type WebGLRenderTarget } from 'three'
import type { Engine } from '../kernel/engine.js'
import { Stage } from '../scene/stage.js'
import type { Part } from './part.js'
import { TargetKeeper } from './target-keeper.js'

/** Some of a scene's objects, for `compile` to visit without their children. The lights are the scene's own. */
class Selection extends Object3D {
  readonly objects: Object3D[] = []

  override traverse(visit: (object: Object3D) => unknown): void {
    for (const object of this.objects) visit(object)
  }
}

/** Compiles the programs of the whole first scene while the game is loading, so that turning round compiles nothing. */
export class Precompiler {
  /** Gives a target that the scene is also drawn into, if there is one. That takes programs without tone mapping. */
  offscreen: (() => WebGLRenderTarget | undefined) | undefined
  private readonly keeper = new TargetKeeper()

  constructor(private readonly engine: Engine) {
    const { renderer } = engine
    if (renderer) engine.beforeReady.add(() => void this.run(renderer).finally(engine.loading.hold()))
  }

  private async run(renderer: WebGLRenderer): Promise<void> {
    try {
      await Promise.all(this.start(renderer))
    } catch {
      // Whatever threw will throw again when it is drawn, and be reported then.
    }
  }

  private start(renderer: WebGLRenderer): Promise<unknown>[] {
    const { engine, keeper } = this
    const { scene, camera } = engine
    // Batches and the light filters that shadows need are made just before a draw, and decide the programs.
    engine.system(Stage).rehearse()
    const drawn = new Selection()
    scene.traverseVisible((object) => {
      if ((object as Partial<Mesh>).material && !(object as Partial<Part>).batch) drawn.objects.push(object)
    })
    const target = this.offscreen?.()
    // Without the extension there is nothing to wait on, and three would warn of that.
    const parallel = renderer.extensions.has('KHR_parallel_shader_compile')
    keeper.save(renderer)
    try {
      return (target ? [target, null] : [null]).map((each) => {
        renderer.setRenderTarget(each)
        return parallel
          ? renderer.compileAsync(drawn, camera, scene)
          : Promise.resolve(renderer.compile(drawn, camera, scene))
      })
    } finally {
      keeper.restore(renderer)
    }
  }
}
