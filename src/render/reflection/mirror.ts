import {
  Box3,
  CubeDepthTexture,
  HalfFloatType,
  LinearMipmapLinearFilter,
  Material,
  Matrix4,
  Sphere,
  Vector3,
  WebGLCubeRenderTarget,
  type Mesh,
  type Texture,
} from 'three'
import type { Engine } from '../../kernel/engine.js'
import type { Allocation } from '../../memory/heap.js'
import type { ActorObject } from '../actor.js'
import { Quality } from '../quality.js'
import type { ReflectSettings } from './settings.js'

export const FACES = 6
/** Half-float colour with its mipmaps, and depth. */
const BYTES_PER_TEXEL = (8 * 4) / 3 + 4
/** How far an actor goes before its map is out of date, in metres. */
const MOVED = 0.005
const CHROME = { metalness: 1, roughness: 0 }
const LIT = ['isMeshStandardMaterial', 'isMeshPhongMaterial', 'isMeshLambertMaterial', 'isMeshToonMaterial']

export type MirrorMaterial = Material & { mirror?: Mirror }

export const canReflect = (material: Material): boolean => LIT.some((flag) => flag in material)

/** One actor's cube map, and the materials that show it. */
export class Mirror {
  /** Null where there is no GPU. */
  target: WebGLCubeRenderTarget | null = null
  /** Round what the actor draws, in world space. The map is drawn from its centre. */
  readonly bounds = new Sphere()
  readonly uniforms = {
    flMirrorMap: { value: null as Texture | null },
    flMirrorDepth: { value: null as Texture | null },
    flMirrorCentre: { value: this.bounds.center },
    flMirror: { value: new Vector3(1, 1, 1) },
  }
  /** Whether its map has nothing in it. */
  blank = true
  /** How many faces are out of date, and which is next. */
  owed = 0
  face = 0
  /** The side of a face, in pixels. */
  private size = 0
  private settings: ReflectSettings | undefined
  private readonly localBounds = new Sphere()
  private readonly drawnAt = new Vector3()
  private readonly originals = new Map<Mesh, Mesh['material']>()
  private readonly views = new Map<Material, Material>()
  private allocation: Allocation | undefined

  constructor(
    private readonly engine: Engine,
    readonly actor: ActorObject,
  ) {}

  get shown(): boolean {
    return this.views.size > 0 && this.actor.shown
  }

  configure(settings: ReflectSettings): void {
    this.settings = settings
    this.fit()
    this.uniforms.flMirror.value.set(settings.intensity, this.size, 1)
  }

  redraw(): void {
    this.owed = FACES
  }

  /** Follows the actor, and works out whether the map is out of date. */
  review(): void {
    const { bounds, drawnAt } = this
    const update = this.settings?.update
    this.fit()
    bounds.copy(this.localBounds).applyMatrix4(this.actor.matrixWorld)
    const moved = bounds.center.distanceToSquared(drawnAt) > MOVED * MOVED
    if (moved) drawnAt.copy(bounds.center)
    if (update === 'always' || (update === 'moved' && moved)) this.redraw()
  }

  /** Gives what the actor draws now its own views of its materials. */
  dress(): void {
    this.undress()
    const { content } = this.actor
    if (!content?.root) return
    const { root, look } = content
    const bare = !look.material && !look.model && !look.broken
    const box = new Box3()
    root.traverse((object) => {
      const mesh = object as Mesh
      if (!mesh.isMesh) return
      const { material, geometry } = mesh
      this.originals.set(mesh, material)
      mesh.material = Array.isArray(material)
        ? material.map((each) => this.view(each, bare))
        : this.view(material, bare)
      const toActor = new Matrix4()
      for (let at = object; at !== this.actor; at = at.parent!) toActor.premultiply(at.matrix)
      if (!geometry.boundingBox) geometry.computeBoundingBox()
      box.union(geometry.boundingBox!.clone().applyMatrix4(toActor))
    })
    box.getBoundingSphere(this.localBounds)
    if (look.broken || root.name === 'placeholder' || [...this.views.keys()].some(canReflect)) return
    this.engine.log.once(
      'warn',
      `${this.actor.label} has reflect, but no material that can show it. Use a standard, physical, Phong, Lambert, toon or custom one.`,
    )
  }

  free(): void {
    this.undress()
    this.allocation?.free()
  }

  private undress(): void {
    for (const [mesh, material] of this.originals) mesh.material = material
    for (const view of this.views.values()) view.dispose()
    this.originals.clear()
    this.views.clear()
  }

  /** To three it is another material, with uniforms of its own. Unlike a clone, it follows changes to the original. */
  private view(source: Material, bare: boolean): Material {
    const known = this.views.get(source)
    if (known) return known
    const { id, uuid } = new Material() as Material & { id: number }
    const fields = { id, uuid, _listeners: {}, mirror: this, ...(bare && CHROME) }
    const view = Object.create(source, {
      ...Object.getOwnPropertyDescriptors(fields),
      version: {
        get: () => source.version,
        set(version: number) {
          Object.assign(source, { version })
        },
      },
    }) as Material
    this.views.set(source, view)
    return view
  }

  /** Gives it a map of the size that it asks for, as far as the game's quality allows. */
  private fit(): void {
    const { engine, uniforms, settings } = this
    const size = Math.min(settings?.size ?? 0, engine.system(Quality).settings.maxReflectionSize)
    if (size === this.size) return
    this.size = uniforms.flMirror.value.y = size
    this.allocation?.free()
    this.blank = true
    if (!engine.renderer) return
    const target = new WebGLCubeRenderTarget(size, {
      type: HalfFloatType,
      generateMipmaps: true,
      minFilter: LinearMipmapLinearFilter,
    })
    Object.assign(target, { depthTexture: new CubeDepthTexture(size) })
    this.target = target
    uniforms.flMirrorMap.value = target.texture
    uniforms.flMirrorDepth.value = target.depthTexture
    const bytes = Math.round(FACES * size * size * BYTES_PER_TEXEL)
    const name = `reflection of ${this.actor.label}`
    this.allocation = engine.heaps.open('scene').allocate('texture', name, bytes, () => target.dispose())
  }
}
