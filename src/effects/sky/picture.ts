import { CubeTexture, type Texture } from 'three'
import type { Asset } from '../../assets/asset.js'
import { Assets } from '../../assets/assets.js'
import type { Engine } from '../../kernel/engine.js'
import type { Allocation } from '../../memory/heap.js'
import type { Lease } from '../../memory/shared.js'
import { SKY_IMAGE, type SkyImage } from './sky-image.js'
import { survey } from './survey.js'

/** A sky from files: one panorama, or six faces. */
export class Picture {
  /** Null until every file has arrived, and for good if one is bad. */
  texture: Texture | null = null
  hdr = false
  found: ReturnType<typeof survey> = null
  settled = false
  private readonly leases: Lease<Asset<SkyImage>>[]
  private readonly listening: (() => void)[]
  private allocation: Allocation | undefined

  constructor(
    private readonly engine: Engine,
    readonly src: string | readonly string[],
    private readonly label: string,
  ) {
    this.leases = [src].flat().map((url) => engine.system(Assets).acquire(SKY_IMAGE, url))
    this.listening = this.leases.map(({ value }) => value.onSettled(() => this.assemble()))
    this.assemble()
  }

  free(): void {
    for (const stop of this.listening) stop()
    this.allocation?.free()
    for (const lease of this.leases) lease.release()
  }

  private assemble(): void {
    if (this.settled || !this.leases.every(({ value }) => value.settled)) return
    this.settled = true
    const images = this.leases.flatMap(({ value }) => value.value ?? [])
    if (images.length < this.leases.length) return
    this.texture = images.length === 1 ? images[0].texture : this.join(images)
    this.hdr = images[0].hdr
    if (this.texture) this.found = survey(images)
  }

  private join(faces: readonly SkyImage[]): Texture | null {
    const [{ width: side, hdr, texture: first }] = faces
    const odd = faces.findIndex((face) => face.width !== side || face.height !== side || face.hdr !== hdr)
    if (odd >= 0) {
      const { width, height } = faces[odd]
      this.engine.log.error(
        `${this.label} has the face "${this.src[odd]}", of ${width} by ${height} pixels. Give six squares of one size, all HDR or none.`,
      )
      return null
    }
    const cube = new CubeTexture(faces.map(({ texture }) => (hdr ? texture : texture.image)))
    Object.assign(cube, { type: first.type, colorSpace: first.colorSpace, needsUpdate: true })
    // Its bytes are counted with its faces, which are never uploaded on their own.
    this.allocation = this.engine.heaps.open('scene').allocate('texture', 'sky cube', 0, () => cube.dispose())
    return cube
  }
}
