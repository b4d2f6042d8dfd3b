import { CubeCamera, Frustum, Matrix4, type Camera, type WebGLCubeRenderTarget, type WebGLRenderer } from 'three'
import type { Engine } from '../../kernel/engine.js'
import { Roster } from '../../scene/roster.js'
import { Stage } from '../../scene/stage.js'
import type { ActorObject } from '../actor.js'
import { Precompiler } from '../precompiler.js'
import { Quality } from '../quality.js'
import { Shaders } from '../shaders.js'
import { TargetKeeper } from '../target-keeper.js'
import { canReflect, FACES, Mirror, type MirrorMaterial } from './mirror.js'
import { addReflection, FAR, NEAR } from './reflection-glsl.js'

const frustum = new Frustum()
const projection = new Matrix4()

/** Draws the cube maps of reflective actors, a few faces a frame. */
export class Reflections {
  private readonly mirrors = new Roster<Mirror>()
  private readonly cameras = new CubeCamera(NEAR, FAR, null as unknown as WebGLCubeRenderTarget)
  private readonly keeper = new TargetKeeper()
  /** The one whose map is being drawn. */
  private drawing: Mirror | null = null
  /** Whether the next frame draws every blank map, whatever that costs. */
  private loading: boolean
  private drawnFrame = -1
  private turn = 0

  constructor(private readonly engine: Engine) {
    const { renderer } = engine
    const stage = engine.system(Stage)
    this.loading = !engine.ready
    if (!renderer) return
    this.cameras.coordinateSystem = renderer.coordinateSystem
    this.cameras.updateCoordinateSystem()
    engine.system(Precompiler).offscreen = () => this.mirrors.items[0]?.target ?? undefined
    engine.system(Shaders).extend({
      key: 'reflection',
      applies: (material: MirrorMaterial) => material.mirror !== undefined,
      // Hiding the actor instead would take its shadow out of the atlas, and out of its own reflection.
      skips: (material: MirrorMaterial) => material.mirror === this.drawing,
      compile(shader, material: MirrorMaterial) {
        if (!canReflect(material)) return
        shader.fragmentShader = addReflection(shader.fragmentShader, 'isMeshStandardMaterial' in material)
        Object.assign(shader.uniforms, material.mirror!.uniforms)
      },
    })
    stage.otherViews.add(() => this.update(renderer))
    stage.restored.add(() => {
      this.loading = true
      for (const mirror of this.mirrors.items) mirror.blank = true
    })
  }

  /** Gives an actor a mirror, until the result is called. */
  add(actor: ActorObject): () => void {
    const mirror = new Mirror(this.engine, actor)
    this.mirrors.add(mirror)
    actor.mirror = mirror
    mirror.dress()
    return () => {
      this.mirrors.delete(mirror)
      actor.mirror = null
      mirror.free()
    }
  }

  private update(renderer: WebGLRenderer): void {
    const { engine } = this
    const { camera, loop, stats } = engine
    const { items } = this.mirrors
    // A portal draws the scene again in the same frame, which must not spend the budget again.
    if (this.drawing || !engine.ready || (loop.busy && this.drawnFrame === stats.frames)) return
    this.drawnFrame = loop.busy ? stats.frames : -1
    const { reflectionFaces } = engine.system(Quality).settings
    let budget = reflectionFaces
    // Part of a map is no use, so a new one is drawn whole and takes that frame's budget.
    for (let i = 0; i < items.length; i++) {
      const mirror = items[i]
      mirror.review()
      if (!mirror.blank || !mirror.shown || (budget <= 0 && budget < reflectionFaces && !this.loading)) continue
      mirror.redraw()
      budget -= this.draw(renderer, mirror, FACES)
      mirror.blank = false
    }
    this.loading = false

    projection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse)
    frustum.setFromProjectionMatrix(projection, camera.coordinateSystem, camera.reversedDepth)
    for (let i = 0; i < items.length && budget > 0; i++) {
      this.turn = (this.turn + 1) % items.length
      const mirror = items[this.turn]
      if (mirror.owed > 0 && mirror.shown && frustum.intersectsSphere(mirror.bounds))
        budget -= this.draw(renderer, mirror, Math.min(budget, mirror.owed))
    }
  }

  private draw(renderer: WebGLRenderer, mirror: Mirror, faces: number): number {
    const { engine, cameras, keeper } = this
    const { scene } = engine
    const { matrixWorldAutoUpdate } = scene
    const { xr } = renderer
    const { enabled } = xr
    const target = mirror.target!
    cameras.position.copy(mirror.bounds.center)
    cameras.updateMatrixWorld()
    renderer.initRenderTarget(target)
    keeper.save(renderer)
    this.enter(mirror)
    renderer.autoClear = true
    scene.matrixWorldAutoUpdate = xr.enabled = false
    try {
      for (let i = 0; i < faces; i++) {
        const camera = cameras.children[mirror.face] as Camera
        target.texture.generateMipmaps = i === faces - 1
        renderer.setRenderTarget(target, mirror.face)
        renderer.render(scene, camera)
        mirror.face = (mirror.face + 1) % FACES
      }
    } finally {
      target.texture.generateMipmaps = true
      scene.matrixWorldAutoUpdate = matrixWorldAutoUpdate
      xr.enabled = enabled
      this.enter(null)
      keeper.restore(renderer)
    }
    mirror.owed -= faces
    engine.stats.reflectionFaces += faces
    return faces
  }

  /** While one map is drawn no other is read, so two mirrors cannot feed each other. */
  private enter(mirror: Mirror | null): void {
    const { items } = this.mirrors
    this.drawing = mirror
    for (let i = 0; i < items.length; i++) items[i].uniforms.flMirror.value.z = mirror ? 0 : 1
  }
}
