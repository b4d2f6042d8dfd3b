import { Vector3, type AnimationClip, type Material, type Object3D, type Texture } from 'three'
import type { Asset, AssetType } from '../assets/asset.js'
import { Assets } from '../assets/assets.js'
import { MODEL } from '../assets/model-asset.js'
import type { Model } from '../assets/model.js'
import { COLOR_TEXTURE, DATA_TEXTURE } from '../assets/texture-asset.js'
import type { Engine } from '../kernel/engine.js'
import type { Lease } from '../memory/shared.js'
import { MAPS, type MapName } from './described-material.js'
import { Library } from './library.js'
import type { Look } from './look.js'
import { isMaterial } from './material-description.js'
import { modelCode } from './model-code.js'
import { Part } from './part.js'
import { sizeShape, type Shape } from './shapes.js'

const NO_NODES: readonly Object3D[] = Object.freeze([])
const MAP_NAMES = Object.keys(MAPS) as MapName[]
const PLAIN: Look['material'] & object = { key: '', description: {} }

/** The objects that one look draws, and its claims on the files and shared resources behind them. */
export class Content {
  /** Null until it is ready, and for a look that draws nothing. */
  root: Object3D | null = null
  clips: readonly AnimationClip[] = []
  /** For a model, its own nodes with parents first, and the shared ones that they are copies of. */
  nodes: readonly Object3D[] = NO_NODES
  sources: readonly Object3D[] = NO_NODES
  private readonly claims: Pick<Lease<unknown>, 'release'>[] = []
  private model: Asset<Model> | undefined
  private maps: [MapName, Asset<Texture>][] | undefined
  private waiting = 1

  constructor(
    private readonly engine: Engine,
    readonly look: Look,
    private readonly onReady: (content: Content) => void,
    private readonly scope = '',
  ) {}

  /** Calls `onReady` when `root` is built: at once, if every file is there already. */
  load(): void {
    const { model, geometry, shape, broken, material } = this.look
    if (model) this.model = this.request(MODEL, model)
    if ((model ?? geometry ?? shape ?? broken) && material && !isMaterial(material)) {
      for (const name of MAP_NAMES) {
        const url = material.description[name]
        if (typeof url === 'string')
          (this.maps ??= []).push([name, this.request(MAPS[name] ? COLOR_TEXTURE : DATA_TEXTURE, url)])
      }
    }
    this.arrive()
  }

  /** Whether a placeholder stands for what it should draw. */
  get failed(): boolean {
    return this.look.broken || this.model?.error !== undefined
  }

  free(): void {
    this.root?.removeFromParent()
    for (const claim of this.claims.splice(0).toReversed()) claim.release()
  }

  private request<T>(type: AssetType<T>, url: string): Asset<T> {
    const asset = this.claim(this.engine.system(Assets).acquire(type, url, this.scope))
    if (!asset.settled) {
      this.waiting++
      this.claims.push({ release: asset.onSettled(() => this.arrive()) })
    }
    return asset
  }

  private arrive(): void {
    if (--this.waiting > 0) return
    const { castShadow, receiveShadow } = this.look
    this.root = this.build(this.engine.system(Library))
    this.root?.traverse((object) => Object.assign(object, { castShadow, receiveShadow }))
    this.onReady(this)
  }

  private build(library: Library): Object3D | null {
    const { geometry, shape, size } = this.look
    if (this.failed) {
      const placeholder = this.shaped(library, 'box', new Vector3(1, 1, 1), this.claim(library.placeholder()))
      return Object.assign(placeholder, { name: 'placeholder' })
    }
    if (shape) return this.shaped(library, shape, size!, this.material(library))
    if (geometry) {
      this.claim(library.borrowGeometry(geometry, this.scope))
      return new Part(geometry, this.material(library))
    }
    if (!this.model) return null
    const { scene, clips } = this.model.value!
    const { copyModel, dressModel } = modelCode(this.engine)
    const { root, nodes, sources, free } = copyModel(scene, this.engine)
    this.nodes = nodes
    this.sources = sources
    this.clips = clips
    this.claims.push({ release: free })
    if (this.look.material) dressModel(root, this.look.material, (own) => this.material(library, own))
    return root
  }

  private shaped(library: Library, shape: Shape, size: Vector3, material: Material): Part {
    const sized = sizeShape(shape, size)
    const part = new Part(this.claim(library.shape(sized, this.scope)), material)
    part.scale.copy(sized.scale)
    part.updateMatrix()
    return part
  }

  private material(library: Library, own?: Material): Material {
    const material = this.look.material ?? PLAIN
    if (isMaterial(material)) {
      this.claim(library.borrowMaterial(material, this.scope))
      return material
    }
    const textures: Partial<Record<MapName, Texture>> = {}
    for (const name of MAP_NAMES) {
      const given = material.description[name]
      if (typeof given !== 'object') continue
      this.claim(library.borrowTexture(given, this.scope))
      textures[name] = given
    }
    for (const [name, { value }] of this.maps ?? []) {
      // Whichever map is missing, the surface shows it.
      if (!value) return this.claim(library.placeholder())
      textures[name] = value
    }
    return this.claim(library.material(material.key, material.description, textures, this.scope, own))
  }

  private claim<T>(lease: Lease<T>): T {
    this.claims.push(lease)
    return lease.value
  }
}
