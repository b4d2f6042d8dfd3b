import { Matrix4, Quaternion, Vector3, type Texture } from 'three'
import type { Engine } from '../../kernel/engine.js'
import type { Lease } from '../../memory/shared.js'
import { acquireImage } from '../../render/acquire-image.js'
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
  /** Undefined until its image has loaded or failed. */
  texture: Texture | undefined
  private slide: Lease<number> | undefined
  private readonly release: () => void

  constructor(
    engine: Engine,
    readonly map: TextureSource,
  ) {
    const slides = engine.system(Slides)
    this.release = acquireImage(engine, map, (texture) => {
      this.slide = slides.acquire(texture)
      this.texture = texture
    })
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

  /** Its layer of the slides, or -1 for plain light. */
  get layer(): number {
    return this.slide?.value ?? -1
  }

  free(): void {
    this.slide?.release()
    this.release()
  }
}
