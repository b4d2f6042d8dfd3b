import { InstancedMesh, type Material, type Mesh, type Object3D, type WebGLRenderer } from 'three'
import type { Asset, AssetType } from '../../assets/asset.js'
import { Assets } from '../../assets/assets.js'
import { MODEL } from '../../assets/model-asset.js'
import { COLOR_TEXTURE, DATA_TEXTURE } from '../../assets/texture-asset.js'
import type { BodyProps } from '../../contracts/bodies.js'
import type { Engine } from '../../kernel/engine.js'
import { texturesOf } from '../../memory/sizes.js'
import { meshObstacle } from '../../render/batchable.js'
import { Content } from '../../render/content.js'
import { MAPS, type MapName } from '../../render/described-material.js'
import { Look, type LookProps } from '../../render/look.js'
import { Part } from '../../render/part.js'
import { Precompiler } from '../../render/precompiler.js'
import type { SceneNode } from '../../scene/node.js'
import type { LevelNode } from '../tree.js'
import { Pacer } from './pacer.js'
import { isFixed } from './slices.js'
import { Uploader } from './uploader.js'

/** Its materials that the renderer has never met. */
const freshOf = ({ material = [] }: Partial<Mesh>, renderer: WebGLRenderer): Material[] =>
  [material].flat().filter((each) => !renderer.properties.has(each))

function* filesOf({ model, material }: Look): Generator<[AssetType<unknown>, string]> {
  if (model) yield [MODEL, model]
  if (!material || !('description' in material)) return
  for (const name of Object.keys(MAPS) as MapName[]) {
    const url = material.description[name]
    if (typeof url === 'string') yield [MAPS[name] ? COLOR_TEXTURE : DATA_TEXTURE, url]
  }
}

/** Gets what a level's actors draw ready before they mount: files fetched, vertices and textures uploaded, and programs compiled. */
export class Supplies {
  private readonly looks = new Map<string, Look>()
  private readonly built = new Map<string, Content>()
  private readonly files: Asset<unknown>[] = []
  /** The models that fixed and kinematic bodies are made of. */
  private readonly floors = new Set<unknown>()
  private readonly claims: (() => void)[] = []
  private freed = false

  constructor(private readonly engine: Engine) {}

  /** Notes each different look among these nodes and all under them. */
  *list(nodes: readonly LevelNode[], inGround = false): Generator<void, void> {
    for (const { type, props, children } of nodes) {
      const { model, shape, material } = props as LookProps
      const { body } = props as BodyProps
      const ground = body ? isFixed(props) || (typeof body === 'object' && !!body.kinematic) : inGround
      if (ground && model) this.floors.add(model)
      const key = JSON.stringify([model, shape, material])
      // The actor itself reports what is wrong with its props.
      if ((type === 'Actor' || type === 'Actors') && (model ?? shape) && !this.looks.has(key))
        this.looks.set(key, new Look(props, () => {}))
      yield
      if (children.length > 0) yield* this.list(children, ground)
    }
  }

  /** Asks for the files. Their arrivals are journalled, so call it at a point that a playback repeats. */
  request(): void {
    for (const look of this.looks.values()) for (const [type, url] of filesOf(look)) this.acquire(type, url)
  }

  /** Whether the model of something that may be stood on has failed. */
  get lacksFloor(): boolean {
    return this.files.some(({ url, error }) => error && this.floors.has(url))
  }

  /** Resolves when an actor can mount and be drawn with nothing to wait for. */
  async prepare(): Promise<void> {
    for (const file of this.files) if (!file.settled) await new Promise<void>((resolve) => file.onSettled(resolve))
    const { engine } = this
    const { renderer } = engine
    // Before play begins, the whole scene is compiled once it has mounted, with its own lights.
    if (!renderer || !engine.ready || this.lacksFloor) return
    for (const look of this.looks.values()) {
      const content = await engine.system(Pacer).perform(() => this.build(look))
      if (this.freed) return
      const meshes: Mesh[] = []
      content?.root?.traverse((object) => void ((object as Partial<Mesh>).isMesh && meshes.push(object as Mesh)))
      for (const mesh of meshes) {
        await engine.system(Pacer).perform(() => void (this.freed || engine.system(Uploader).upload(mesh.geometry)))
        await this.warm(mesh, freshOf(mesh, renderer), renderer)
      }
    }
  }

  /** Whether all that a look draws can be instanced. Call it once the files are there. */
  readonly batchable = (props: LookProps): boolean => {
    const content = this.build(new Look(props, () => {}))
    if (!content?.root || content.failed) return false
    let all = true
    content.root.traverse((object) => {
      if ((object as Partial<Mesh>).geometry) all &&= object instanceof Part && !meshObstacle(object)
    })
    return all
  }

  /**
   * Other components make their materials as they mount. Call this between that and the next frame: it keeps those out
   * of the picture until each has had its turn.
   */
  async catchUp(): Promise<void> {
    const { renderer, scene } = this.engine
    if (!renderer || this.engine.system(Pacer).idle) return
    const late: [Mesh, Material[]][] = []
    const visit = (object: Object3D & Partial<Pick<SceneNode, 'drawnElsewhere'>>): void => {
      if (object.drawnElsewhere) return
      const fresh = object instanceof Part ? [] : freshOf(object as Mesh, renderer).filter(({ visible }) => visible)
      for (const material of fresh) material.visible = false
      if (fresh.length > 0) late.push([object as Mesh, fresh])
      object.children.forEach(visit)
    }
    visit(scene)
    for (const [mesh, fresh] of late) {
      try {
        await this.warm(mesh, fresh, renderer)
      } finally {
        for (const material of fresh) material.visible = true
      }
    }
  }

  free(): void {
    this.freed = true
    for (const release of this.claims.splice(0).toReversed()) release()
  }

  /** What a look draws, held until `free`. A file that failed is not asked for again, since a playback could not tell when. */
  private build(look: Look): Content | undefined {
    const failed = this.files.filter(({ error }) => error).map(({ url }) => url)
    if (this.freed || [...filesOf(look)].some(([, url]) => failed.includes(url))) return undefined
    if (this.built.has(look.key)) return this.built.get(look.key)
    const content = new Content(this.engine, look, () => {})
    this.built.set(look.key, content)
    this.claims.push(() => content.free())
    content.load()
    return content
  }

  private acquire<T>(type: AssetType<T>, url: string): void {
    const lease = this.engine.system(Assets).acquire(type, url)
    this.files.push(lease.value)
    this.claims.push(() => lease.release())
  }

  private async warm(mesh: Mesh, fresh: Material[], renderer: WebGLRenderer): Promise<void> {
    if (fresh.length === 0) return
    const pacer = this.engine.system(Pacer)
    // Whatever has been disposed of meanwhile must not come back on the GPU.
    let gone = false
    const forget = (): void => void (gone = true)
    for (const material of fresh) material.addEventListener('dispose', forget)
    for (const texture of fresh.flatMap(texturesOf).filter(({ isRenderTargetTexture }) => !isRenderTargetTexture))
      await pacer.perform(() => void (this.freed || gone || renderer.initTexture(texture)))
    const batched = mesh instanceof Part && !meshObstacle(mesh)
    const drawn = batched ? new InstancedMesh(mesh.geometry, mesh.material, 0) : mesh
    await pacer.perform(() => (this.freed || gone ? undefined : this.engine.system(Precompiler).compile(drawn)), true)
    for (const material of fresh) material.removeEventListener('dispose', forget)
  }
}
