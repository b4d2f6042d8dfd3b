import {
  MeshDepthMaterial,
  MeshStandardMaterial,
  type MeshStandardMaterialParameters,
  type WebGLProgramParametersWithUniforms as Shader,
  type WebGLRenderer,
} from 'three'
import { gameTime } from '../shaders.js'
import { guardDraws, type Fallible } from './guard.js'
import { OWN, ShaderSource, type ShaderCode } from './source.js'
import { spliceDepth, spliceFallback, spliceSurface } from './splice.js'
import { copyValue, type Uniforms, type UniformValue } from './uniforms.js'

type Values = Record<string, UniformValue>

/** A custom material's GLSL and uniforms, and any parameter of three's MeshStandardMaterial. */
export interface CustomMaterialOptions<Given> extends ShaderCode, MeshStandardMaterialParameters {
  /** Values that the GLSL reads by name. They are declared for it, and can be changed through `material.uniforms`. */
  uniforms?: Given
  /** Whether its shadow is drawn again every frame. Default: whether the code that shapes it reads `time` or a uniform. */
  animatesVertices?: boolean
}

/** What a shadow takes from the material that casts it. */
const FOLLOWED = [
  'map',
  'alphaMap',
  'alphaTest',
  'opacity',
  'displacementMap',
  'displacementScale',
  'displacementBias',
  'version',
] as const

function bind(shader: Shader, renderer: WebGLRenderer, material: CustomMaterial<unknown>): void {
  shader.uniforms[`${OWN}time`] = gameTime(renderer)
  for (const name of Object.keys(material.uniforms)) {
    shader.uniforms[OWN + name] = {
      get value() {
        return (material.uniforms as Values)[name]
      },
    }
  }
}

class ShadowMaterial extends MeshDepthMaterial implements Fallible {
  readonly guardDraws = guardDraws

  constructor(private readonly owner: CustomMaterial<unknown>) {
    super()
    for (const key of FOLLOWED) Object.defineProperty(this, key, { get: () => owner[key], set: () => {} })
    owner.addEventListener('dispose', () => this.dispose())
  }

  override onBeforeCompile(shader: Shader, renderer: WebGLRenderer): void {
    const { owner } = this
    // The shadow atlas holds plain depth, whatever the renderer uses.
    shader.fragmentShader = shader.fragmentShader.replace('#include <logdepthbuf_fragment>', '')
    if (owner.source.broken || owner.source.fault) return
    spliceDepth(shader, owner.source, owner.cuts)
    bind(shader, renderer, owner)
  }

  override customProgramCacheKey(): string {
    return `${this.owner.source.broken} ${this.owner.source.key}`
  }

  fallBack(log: string): string {
    return this.owner.fallBack(log)
  }
}

/** A standard material with a user's GLSL in it. */
export class CustomMaterial<Given = Values> extends MeshStandardMaterial {
  /** Set one to change it. That compiles nothing. */
  readonly uniforms: Uniforms<Given>
  /** Whether its shadow is drawn again every frame. */
  animatesVertices: boolean
  /** @internal */
  readonly source: ShaderSource
  /** @internal */
  readonly shadowMaterial: MeshDepthMaterial | undefined
  /** @internal */
  readonly guardDraws = guardDraws

  constructor(options: CustomMaterialOptions<Given> = {}) {
    const { uniforms, functions, vertex, fragment, light, varyings, animatesVertices, ...standard } = options
    super(standard)
    this.uniforms = { ...uniforms } as Uniforms<Given>
    const source = new ShaderSource({ functions, vertex, fragment, light, varyings }, this.uniforms)
    const inputs = ['time', ...Object.keys(this.uniforms)]
    this.source = source
    if (source.has('vertex') || source.mentions('fragment', ['discard', 'opacity']))
      this.shadowMaterial = new ShadowMaterial(this)
    this.animatesVertices =
      animatesVertices ?? (source.mentions('vertex', inputs) || (this.cuts && source.mentions('fragment', inputs)))
  }

  /** @internal Whether its code makes holes. */
  get cuts(): boolean {
    return this.source.mentions('fragment', this.alphaTest > 0 ? ['discard', 'opacity'] : ['discard'])
  }

  override onBeforeCompile(shader: Shader, renderer: WebGLRenderer): void {
    const { source } = this
    if (source.broken) return spliceFallback(shader)
    // Failing to compile is how a material gets reported to whichever game draws it.
    if (source.fault) return void (shader.fragmentShader += '\n#error\n')
    spliceSurface(shader, source)
    bind(shader, renderer, this)
  }

  override customProgramCacheKey(): string {
    return this.source.broken ? 'fallback' : this.source.key
  }

  /** A copy with uniforms of its own. It shares the compiled program. */
  override clone(): this {
    const entries = Object.entries(this.uniforms as Values).map(([name, value]) => [name, copyValue(value)] as const)
    const options = { ...this.source.code, animatesVertices: this.animatesVertices }
    return new CustomMaterial({ ...options, uniforms: Object.fromEntries(entries) }).copy(this) as unknown as this
  }

  /** @internal */
  fallBack(log: string): string {
    this.source.broken = this.needsUpdate = true
    return `${this.name ? `Material "${this.name}"` : 'A custom material with no name'}, ${this.source.explain(log)}`
  }
}

/** Makes a material from a few lines of GLSL. It keeps the engine's lights, shadows, fog and batching. */
export function createMaterial<Given extends Values = Record<never, never>>(
  options: CustomMaterialOptions<Given>,
): CustomMaterial<Given> {
  return new CustomMaterial(options)
}
