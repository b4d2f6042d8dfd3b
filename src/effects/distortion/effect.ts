import { BlendFunction, Effect, EffectAttribute } from 'postprocessing'
import { Uniform, Vector4, type Camera, type WebGLRenderer, type WebGLRenderTarget } from 'three'
import type { Engine } from '../../kernel/engine.js'
import { ScreenShader, type ScreenDistortOptions } from './screen-shader.js'

const fragment = (distortion: string): string => /* glsl */ `
uniform vec4 flDepthToView;
float flSceneDistance( vec2 uv ) {
  float clip = readDepth( uv ) * 2.0 - 1.0;
  return - ( clip * flDepthToView.x + flDepthToView.y ) / ( clip * flDepthToView.z + flDepthToView.w );
}
vec4 flPicture( vec2 uv ) {
  return textureLod( inputBuffer, uv, 0.0 );
}
${distortion}
void mainImage( const in vec4 inputColor, const in vec2 uv, out vec4 outputColor ) {
  if ( ! flDistort( uv, outputColor ) ) outputColor = inputColor;
}`

/** A game's shock waves, hazes and blur as an Effect of the `postprocessing` library. */
export class ScreenDistortEffect extends Effect {
  private readonly shader: ScreenShader
  private readonly depthToView = new Uniform(new Vector4())
  private camera: Camera | undefined

  constructor(
    private readonly engine: Engine,
    options: ScreenDistortOptions = {},
  ) {
    const attributes = EffectAttribute.CONVOLUTION | EffectAttribute.DEPTH
    super('ScreenDistortEffect', '', { attributes, blendFunction: BlendFunction.SRC })
    this.shader = new ScreenShader(engine)
    this.configure(options)
  }

  /** The camera that drew the picture. Default: the game's. */
  override set mainCamera(camera: Camera) {
    this.camera = camera
  }

  /** Replaces all its options. Only new GLSL, or a uniform with a new name or type, compiles anything. */
  configure(options: ScreenDistortOptions): void {
    const { shader, uniforms } = this
    if (!shader.configure(options)) return
    uniforms.clear()
    uniforms.set('flDepthToView', this.depthToView)
    for (const [name, uniform] of Object.entries(shader.uniforms)) uniforms.set(name, uniform as Uniform)
    this.setFragmentShader(fragment(shader.glsl))
  }

  override initialize(): void {
    this.shader.attach()
  }

  override update(_renderer: WebGLRenderer, { width, height }: WebGLRenderTarget): void {
    const camera = this.camera ?? this.engine.camera
    const m = camera.projectionMatrixInverse.elements
    this.depthToView.value.set(m[10], m[14], m[11], m[15])
    this.shader.update(camera, width, height)
  }

  override dispose(): void {
    this.shader.detach()
    super.dispose()
  }
}
