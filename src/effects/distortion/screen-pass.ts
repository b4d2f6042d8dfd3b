import {
  Camera,
  Mesh,
  NoBlending,
  PlaneGeometry,
  ShaderMaterial,
  Uniform,
  Vector4,
  type Texture,
  type WebGLRenderer,
} from 'three'
import type { Engine } from '../../kernel/engine.js'
import { Priority } from '../../kernel/task.js'
import { SCENE_DEPTH_GLSL, SceneDepth } from '../../render/scene-depth.js'
import { TargetKeeper } from '../../render/target-keeper.js'
import { Stage } from '../../scene/stage.js'
import { CanvasCopy } from './canvas-copy.js'
import { ScreenShader, type ScreenDistortOptions } from './screen-shader.js'

/** Before a game's own `render` tasks, so that what they draw over the scene is not bent. */
const PRIORITY = Priority.controls

const VERTEX = /* glsl */ `
uniform vec4 flBounds;
void main() {
  gl_Position = vec4( mix( flBounds.xy, flBounds.zw, uv ) * 2.0 - 1.0, 0.0, 1.0 );
}`

const fragment = (distortion: string): string => /* glsl */ `${SCENE_DEPTH_GLSL}
uniform sampler2D flFrame;
vec4 flPicture( vec2 uv ) {
  return textureLod( flFrame, uv, 0.0 );
}
${distortion}
void main() {
  vec4 result;
  if ( ! flDistort( gl_FragCoord.xy / flResolution, result ) ) discard;
  gl_FragColor = result;
}`

/**
 * Copies the finished frame from the canvas and draws the bent parts back over it. The scene is drawn as if there were no
 * pass, so it keeps its antialiasing, tone mapping and programs.
 */
export class ScreenPass {
  private readonly shader: ScreenShader
  private readonly frame = new Uniform<Texture | null>(null)
  private readonly bounds = new Uniform(new Vector4())
  private readonly quad = new Mesh(new PlaneGeometry(), new ShaderMaterial())
  private readonly camera = new Camera()
  private readonly keeper = new TargetKeeper()
  private copy: CanvasCopy | undefined
  /** Whether it has drawn since it last changed, so that nothing is left to compile or allocate. */
  private warm = false
  /** Where the scene has been drawn in this frame. */
  private drawn: 'nowhere' | 'target' | 'canvas' = 'nowhere'

  constructor(private readonly engine: Engine) {
    this.shader = new ScreenShader(engine)
    this.quad.frustumCulled = false
  }

  configure(options: ScreenDistortOptions): void {
    const { engine, shader, quad } = this
    if (!shader.configure(options) || !engine.renderer) return
    quad.material.dispose()
    quad.material = new ShaderMaterial({
      name: 'screen distortion',
      vertexShader: VERTEX,
      fragmentShader: fragment(shader.glsl),
      uniforms: {
        ...shader.uniforms,
        ...engine.system(SceneDepth).uniforms,
        flFrame: this.frame,
        flBounds: this.bounds,
      },
      blending: NoBlending,
      depthTest: false,
      depthWrite: false,
      toneMapped: false,
    })
    this.warm = false
  }

  /** Returns the function that stops it and frees what it holds. */
  start(): () => void {
    const { engine, shader, quad } = this
    const { renderer } = engine
    shader.attach()
    if (!renderer) return () => shader.detach()
    const stage = engine.system(Stage)
    const depth = engine.system(SceneDepth)
    const task = engine.tasks.add({
      name: 'screen distortion',
      priority: PRIORITY,
      preRender: () => void (this.drawn = 'nowhere'),
      render: () => this.render(renderer, depth),
    })
    const listeners = [
      stage.restored.add(() => this.freeFrame()),
      stage.beforeDraw(() => {
        if (this.drawn !== 'canvas') this.drawn = renderer.getRenderTarget() ? 'target' : 'canvas'
      }),
    ]
    const allocation = engine.heaps.open('engine').allocate('material', 'screen distortion', 0, () => {
      quad.material.dispose()
      quad.geometry.dispose()
    })
    return () => {
      task.stop()
      for (const remove of listeners) remove()
      shader.detach()
      allocation.free()
      this.freeFrame()
      // Whatever else reads depth makes its copy again.
      depth.dispose()
    }
  }

  private render(renderer: WebGLRenderer, depth: SceneDepth): void {
    const { engine, shader, keeper } = this
    const gl = renderer.getContext()
    // While the scene is suspended the canvas shows its last picture, which touching it would wipe.
    if (this.drawn === 'nowhere' || gl.isContextLost() || renderer.xr.isPresenting) return
    const copy = this.fit(renderer, gl.drawingBufferWidth, gl.drawingBufferHeight)
    shader.update(engine.camera, copy.target.width, copy.target.height)
    const { everywhere, projection } = shader
    if (this.warm && !everywhere && !projection.bends) return
    if (everywhere || !this.warm) this.bounds.value.set(0, 0, 1, 1)
    else this.bounds.value.copy(projection.bounds)
    const { autoReset } = renderer.info
    keeper.save(renderer)
    try {
      renderer.setRenderTarget(null)
      if (this.drawn === 'canvas') depth.capture(renderer, engine.camera)
      else depth.clear()
      copy.capture(renderer)
      renderer.autoClear = renderer.info.autoReset = false
      renderer.render(this.quad, this.camera)
    } finally {
      renderer.info.autoReset = autoReset
      keeper.restore(renderer)
    }
    this.warm = true
  }

  private fit(renderer: WebGLRenderer, width: number, height: number): CanvasCopy {
    if (this.copy?.target.width === width && this.copy.target.height === height) return this.copy
    this.freeFrame()
    this.copy = new CanvasCopy(renderer, this.engine.heaps.open('engine'), width, height)
    this.frame.value = this.copy.target.texture
    return this.copy
  }

  private freeFrame(): void {
    this.copy?.free()
    this.copy = undefined
    this.frame.value = null
    this.warm = false
  }
}
