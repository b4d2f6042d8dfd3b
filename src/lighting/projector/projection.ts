import { Matrix4, Quaternion, Vector3, type Texture } from 'three'
import { Assets } from '../../assets/assets.js'
import { COLOR_TEXTURE } from '../../assets/texture-asset.js'
import type { Engine } from '../../kernel/engine.js'
import type { Lease } from '../../memory/shared.js'
import { assumeColor } from '../../render/described-material.js'
import { Library } from '../../render/library.js'
import type { TextureSource } from '../../render/material-description.js'
import { Slides } from './slides.js'

/** A frustum cannot be as wide as a cone can. In radians. */
const WIDEST = 1.5

const ORIGIN = new Vector3()
const matrix = new Matrix4()

/** The image that one projector throws, and the frustum that it throws it through. */
export class Projection {
  /** From the projector's space, in which it looks down -Z, to the world. */
  readonly rotation = new Quaternion()
  /** The cotangents of its half angles, across and up. */
  zoomX = 1
  zoomY = 1
  penumbra = 0
  /** Its layer of the slides, or -1 for plain light. */
  layer = -1
  /** Undefined until its image has loaded or failed. */
  texture: Texture | undefined
  private readonly claims: Pick<Lease<unknown>, 'release'>[] = []

  constructor(
    private readonly engine: Engine,
    readonly map: TextureSource,
  ) {
    engine.system(Slides)
    if (typeof map !== 'string') {
      this.claims.push(engine.system(Library).borrowTexture(map))
      this.show(assumeColor(map))
      return
    }
    const lease = engine.system(Assets).acquire(COLOR_TEXTURE, map)
    const arrive = (): void => this.show(lease.value.value ?? this.placeholder())
    this.claims.push(lease)
    if (lease.value.settled) arrive()
    else this.claims.push({ release: lease.value.onSettled(arrive) })
  }

  /** Takes the light's angle as half the slide's height, and returns the angle of the cone round its corners. */
  aim(direction: Vector3, up: Vector3, angle: number): number {
    const tangent = Math.tan(Math.min(angle, WIDEST))
    const aspect = this.texture!.width / this.texture!.height || 1
    this.zoomY = 1 / tangent
    this.zoomX = this.zoomY / aspect
    this.rotation.setFromRotationMatrix(matrix.lookAt(ORIGIN, direction, up))
    return Math.atan(tangent * Math.sqrt(1 + aspect * aspect))
  }

  free(): void {
    for (const claim of this.claims.splice(0).toReversed()) claim.release()
  }

  private placeholder(): Texture {
    const lease = this.engine.system(Library).placeholder()
    this.claims.push(lease)
    return lease.value.map!
  }

  private show(texture: Texture): void {
    const lease = this.engine.system(Slides).acquire(texture)
    this.claims.push(lease)
    this.texture = texture
    this.layer = lease.value
  }
}
