import {
  Camera,
  LinearMipmapLinearFilter,
  Mesh,
  MeshBasicMaterial,
  NoBlending,
  PlaneGeometry,
  SRGBColorSpace,
  Uniform,
  WebGLArrayRenderTarget,
  type Texture,
  type WebGLRenderer,
} from 'three'
import type { Engine } from '../../kernel/engine.js'
import type { Allocation } from '../../memory/heap.js'
import { Shared, type Lease } from '../../memory/shared.js'
import { geometryBytes } from '../../memory/sizes.js'
import { TargetKeeper } from '../../render/target-keeper.js'
import { Stage } from '../../scene/stage.js'
import { addLightFilter } from '../light-filter.js'
import { SLIDE_GLSL, SLIDE_SIZE } from './slide-glsl.js'

/** The most different images that are projected at once. Any number of projectors may share one. */
const MOST_SLIDES = 128
const FIRST_LAYERS = 2

interface Layer {
  readonly texture: Texture
  version: number
}

/** Nothing says when a render target has been drawn to. */
const isStale = (layer: Layer | null): boolean =>
  !!layer && (layer.version !== layer.texture.version || layer.texture.isRenderTargetTexture)

/** Every projected image, as layers of one texture, so that they take one texture unit between them. */
export class Slides {
  private readonly layers: (Layer | null)[] = []
  private readonly shared: Shared<Texture, number>
  private readonly uniform = new Uniform<Texture | null>(null)
  private target: WebGLArrayRenderTarget | undefined
  private allocation: Allocation | undefined
  // What is clear in a slide lets no light through, so that a cut-out shape works as a mask.
  private readonly quad = new Mesh(
    new PlaneGeometry(2, 2),
    new MeshBasicMaterial({ premultipliedAlpha: true, transparent: true, blending: NoBlending }),
  )
  private readonly camera = new Camera()
  private readonly keeper = new TargetKeeper()

  constructor(private readonly engine: Engine) {
    const { geometry, material } = this.quad
    this.shared = new Shared((work) => engine.loop.defer(work))
    engine.heaps
      .open('engine')
      .allocate('geometry', 'slide copier', geometryBytes(geometry), () =>
        [geometry, material].forEach((each) => each.dispose()),
      )
    addLightFilter(engine, { key: 'slides', uniforms: { flSlides: this.uniform }, ...SLIDE_GLSL })
    engine.system(Stage).restored.add(() => this.expire())
  }

  /** The layer that shows a texture, or -1 when there is no room. */
  acquire(texture: Texture): Lease<number> {
    return this.shared.acquire(texture, () => {
      const free = this.layers.indexOf(null)
      const value = free < 0 ? this.layers.length : free
      if (value < MOST_SLIDES) {
        this.layers[value] = { texture, version: -1 }
        return { value, free: () => (this.layers[value] = null) }
      }
      this.engine.log.once(
        'warn',
        `More than ${MOST_SLIDES} different images are projected, so the rest show plain light. Share some maps.`,
      )
      return { value: -1, free: () => {} }
    })
  }

  /** Copies the images that are new or have changed. */
  update(): void {
    const { layers } = this
    const { renderer } = this.engine
    if (!renderer) return
    if (!this.target || layers.length > this.target.depth) this.grow(renderer)
    const last = layers.findLastIndex(isStale)
    for (let i = 0; i <= last; i++) {
      const layer = layers[i]
      if (!layer || !isStale(layer)) continue
      // three makes the mipmaps of every layer after a draw to any.
      this.target!.texture.generateMipmaps = i === last
      this.quad.material.map = layer.texture
      this.keeper.save(renderer)
      renderer.setRenderTarget(this.target!, i)
      renderer.render(this.quad, this.camera)
      this.keeper.restore(renderer)
      this.quad.material.map = null
      layer.version = layer.texture.version
    }
  }

  private grow(renderer: WebGLRenderer): void {
    const depth = Math.max(FIRST_LAYERS, 2 ** Math.ceil(Math.log2(this.layers.length)))
    const target = new WebGLArrayRenderTarget(SLIDE_SIZE, SLIDE_SIZE, depth, {
      depthBuffer: false,
      colorSpace: SRGBColorSpace,
      generateMipmaps: true,
      minFilter: LinearMipmapLinearFilter,
    })
    this.allocation?.free()
    const bytes = Math.floor((SLIDE_SIZE ** 2 * 4) / 3) * 4 * depth
    this.allocation = this.engine.heaps
      .open('engine')
      .allocate('texture', 'projector slides', bytes, () => target.dispose())
    this.target = target
    this.uniform.value = target.texture
    renderer.initRenderTarget(target)
    this.expire()
  }

  private expire(): void {
    for (const layer of this.layers) if (layer) layer.version = -1
  }
}
