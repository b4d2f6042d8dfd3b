import type {
  Camera,
  IUniform,
  Material,
  Object3D,
  Scene,
  WebGLProgramParametersWithUniforms as Shader,
  WebGLRenderer,
} from 'three'
import type { Engine } from '../kernel/engine.js'
import type { CompileTimer } from './compile-timer.js'
import type { Fallible } from './custom/guard.js'
import { KeptPrograms } from './kept-programs.js'
import { keepSource } from './kept-sources.js'

/** A change to the shaders of every material that a renderer draws. */
export interface ShaderExtension {
  /** Joins the program's cache key. */
  readonly key: string
  applies(material: Material): boolean
  /** Runs after the material's own `onBeforeCompile`. */
  compile(shader: Shader, material: Material): void
  /** Whether a material that it applies to is left out of the present pass. */
  skips?(material: Material): boolean
  /** Runs before each draw call of a material that it applies to. */
  beforeDraw?(scene: Scene | null, camera: Camera, material: Material, object: Object3D): void
}

type Hook = Material['onBeforeCompile']
type Extended = WebGLRenderer & { [EXTENSIONS]?: readonly ShaderExtension[]; [TIME]?: IUniform<number> }
type Chained = Material & { [CHAIN]?: { hook: Hook; key: () => string; drawer?: WeakRef<Extended> } }

/** Kept on the renderer, so that a material that two games share gets each game's own uniforms. */
const EXTENSIONS = Symbol('footlight.extensions')
const TIME = Symbol('footlight.time')
const CHAIN = Symbol('footlight.chain')
const APPLIED = Symbol('footlight.applied')
/** Defines that start with this keep extended programs apart from plain ones in three's cache. */
const MARK = 'FOOTLIGHT'

/** The uniform that holds the time of the game that a renderer draws, in seconds. */
export function gameTime(renderer: Extended): IUniform<number> {
  return renderer[TIME] ?? { value: 0 }
}

/** For three's own shadow maps, which ask the object for a depth material and not its material. */
function shadowMaterial(given: Material, object: Object3D): Material {
  const { material } = object as { material?: { shadowMaterial?: Material } }
  const own = material?.shadowMaterial
  return own && !object.customDepthMaterial && 'isMeshDepthMaterial' in given ? own : given
}

/* oxlint-disable typescript/unbound-method -- methods are taken to be chained, and are called on their owners */

/** Wraps whatever hook and cache key the material has now. A clone, or a hook assigned later, is wrapped afresh. */
function chain(material: Chained, drawer: WeakRef<Extended> | undefined): void {
  const ownKey = material.customProgramCacheKey
  let own: Hook | undefined = material.onBeforeCompile
  // three's default key is the hook's source, which is about to become the same for every material.
  const source = own.toString()
  const hook: Hook = function (this: Chained, shader: Shader & { [APPLIED]?: true }, given?: Extended) {
    // troika, which is behind drei's Text, does not pass the renderer on.
    const renderer = given ?? this[CHAIN]!.drawer!.deref()!
    const outermost = !shader[APPLIED]
    shader[APPLIED] = true
    own?.call(this, shader, renderer)
    if (!outermost) return
    for (const extension of renderer[EXTENSIONS] ?? []) if (extension.applies(this)) extension.compile(shader, this)
  }
  material.onBeforeCompile = hook
  // Some libraries make the hook an accessor that runs their own code and then ours.
  if (material.onBeforeCompile !== hook) own = undefined
  const key = function (this: Material): string {
    return `${ownKey.call(this)}|${source}`
  }
  material.customProgramCacheKey = key
  material[CHAIN] = { hook: material.onBeforeCompile, key, drawer }
}

/** Whether its hook has been replaced since it was wrapped. */
export function hasNewHook(material: Chained): boolean {
  return CHAIN in material && material[CHAIN]!.hook !== material.onBeforeCompile
}

/** Extends materials just before they are drawn, which reaches plain meshes and other libraries' without a scene walk. */
export class Shaders {
  /** Set in development, and by a profiler. */
  timer: CompileTimer | undefined
  private extensions: readonly ShaderExtension[] = []
  /** The extensions that each material was last compiled with by this renderer. */
  private applied = new WeakMap<Material, readonly ShaderExtension[]>()
  /** Every material that has been drawn and is still alive. */
  private readonly drawn = new Set<WeakRef<Material>>()
  private readonly collected = new FinalizationRegistry<WeakRef<Material>>((ref) => this.drawn.delete(ref))
  private readonly seen = new WeakSet<Material>()
  private readonly kept = new KeptPrograms()
  /** three's own. */
  private readonly compile: WebGLRenderer['compile'] | undefined
  private readonly unhook: (() => void) | undefined
  private readonly drawer: WeakRef<Extended> | undefined

  constructor(private readonly engine: Engine) {
    this.compile = engine.renderer?.compile
    if (engine.renderer) this.drawer = new WeakRef(engine.renderer)
    if (engine.renderer) this.unhook = this.hook(engine.renderer)
  }

  extend(extension: ShaderExtension): void {
    this.extensions = [...this.extensions, extension]
    this.applied = new WeakMap()
    const renderer: Extended | null = this.engine.renderer
    if (renderer) renderer[EXTENSIONS] = this.extensions
  }

  /**
   * A material may outlive the game. Its program would go on showing this game's lights in a Canvas that lives on, and
   * its dispose listener would keep the renderer from being collected. three compiles it again if it is drawn again.
   */
  dispose(): void {
    this.unhook?.()
    this.kept.release()
    for (const ref of this.drawn) {
      const material = ref.deref()
      if (material?.defines?.[MARK] !== undefined) {
        material.defines = Object.fromEntries(Object.entries(material.defines).filter(([key]) => !key.startsWith(MARK)))
      }
      material?.dispose()
    }
  }

  private remember(material: Material): void {
    if (this.seen.has(material)) return
    const ref = new WeakRef(material)
    this.seen.add(material)
    this.drawn.add(ref)
    this.collected.register(material, ref)
  }

  private prepare(material: Chained): readonly ShaderExtension[] {
    const known = this.applied.get(material)
    if (known?.length === 0) return known
    const link = material[CHAIN]
    if (link) link.drawer = this.drawer
    const chained = link?.hook === material.onBeforeCompile && link.key === material.customProgramCacheKey
    if (known && chained && material.defines?.[MARK] !== undefined) return known
    return this.equip(material, chained)
  }

  /** Apart from `prepare`, where what the closure captures would be allocated in every draw call. */
  private equip(material: Chained, chained: boolean): readonly ShaderExtension[] {
    this.remember(material)
    keepSource(this.engine, material, this.compile!)
    const extensions = this.extensions.filter((extension) => extension.applies(material))
    this.applied.set(material, extensions)
    if (extensions.length === 0) return extensions
    if (!chained) chain(material, this.drawer)
    material.defines = { ...material.defines, [MARK]: '' }
    for (const { key } of extensions) material.defines[`${MARK}_${key.replaceAll(/\W/g, '_').toUpperCase()}`] = ''
    // A program from before, or from an earlier engine on this renderer, holds the wrong uniforms.
    const { renderer } = this.engine
    if (renderer?.properties.has(material)) material.dispose()
    return extensions
  }

  private hook(renderer: Extended): () => void {
    const { renderBufferDirect, compile } = renderer
    const { engine } = this
    const { stats } = engine
    let guarded: typeof renderBufferDirect | undefined
    renderer[TIME] = {
      get value() {
        return engine.frameTime
      },
    }
    renderer.renderBufferDirect = (camera, scene, geometry, given, object, group) => {
      const material = scene === null ? shadowMaterial(given, object) : given
      const extensions = this.prepare(material)
      for (let i = 0; i < extensions.length; i++) if (extensions[i].skips?.(material)) return
      for (let i = 0; i < extensions.length; i++) extensions[i].beforeDraw?.(scene, camera, material, object)
      const counts = renderer.info.render
      const { calls, triangles } = counts
      const { side } = material
      if (material !== given) material.side = given.side
      const { guardDraws } = material as Partial<Fallible>
      const draw = guardDraws ? (guarded ??= guardDraws(renderer, renderBufferDirect, engine.log)) : renderBufferDirect
      this.timer?.before()
      draw.call(renderer, camera, scene, geometry, material, object, group)
      this.timer?.afterDraw(object)
      if (material !== given) material.side = side
      this.kept.keep(renderer)
      stats.drawCalls += counts.calls - calls
      stats.triangles += counts.triangles - triangles
      stats.programs = renderer.info.programs?.length ?? 0
    }
    renderer.compile = (root, camera, target) => {
      root.traverse((object) => {
        const { material } = object as { material?: Material | Material[] }
        for (const each of [material ?? []].flat()) this.prepare(each)
      })
      this.timer?.before()
      const materials = compile.call(renderer, root, camera, target)
      this.timer?.afterCompile(root)
      this.kept.keep(renderer)
      return materials
    }
    return () => {
      this.timer?.unhook()
      Object.assign(renderer, { renderBufferDirect, compile, [EXTENSIONS]: undefined, [TIME]: undefined })
    }
  }
}
