import { Matrix4, Quaternion, Vector3, type Object3D, type Texture } from 'three'
import { Download } from '../../kernel/download.js'
import type { Engine } from '../../kernel/engine.js'
import type { Lease } from '../../memory/shared.js'
import { acquireImage } from '../../render/acquire-image.js'
import type { TextureSource } from '../../render/material-description.js'
import type * as Code from './slides.js'

/** A frustum cannot be as wide as a cone can. In radians. */
const WIDEST = 1.5

const ORIGIN = new Vector3()
const matrix = new Matrix4()
const up = new Vector3()
const turn = new Quaternion()

class SlideCode extends Download<typeof Code> {
  constructor(engine: Engine) {
    super(engine, 'projectors', () => import('./slides.js'))
  }
}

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
  /** Undefined until their code is here. */
  slides: Code.Slides | undefined
  private slide: Lease<number> | undefined
  private readonly release: () => void

  constructor(
    engine: Engine,
    readonly map: TextureSource,
  ) {
    const code = engine.system(SlideCode)
    // Materials are compiled for slides while the image loads.
    code.request(({ Slides }) => (this.slides = engine.system(Slides)))
    this.release = acquireImage(engine, map, (texture) => {
      this.texture = texture
      code.request(() => {
        if (this.texture) this.slide = this.slides!.acquire(texture)
      })
    })
  }

  /** Takes the light's angle as half the slide's height, and returns the angle of the cone round its corners. */
  aim(light: Object3D, direction: Vector3, angle: number): number {
    const tangent = Math.tan(Math.min(angle, WIDEST))
    const aspect = this.texture!.width / this.texture!.height || 1
    this.zoomY = 1 / tangent
    this.zoomX = this.zoomY / aspect
    up.copy(light.up).transformDirection(light.matrixWorld)
    this.rotation.setFromRotationMatrix(matrix.lookAt(ORIGIN, direction, up))
    return Math.atan(tangent * Math.sqrt(1 + aspect * aspect))
  }

  /** Whether it cannot be drawn yet. It counts as shining meanwhile, since what a tick finds must not depend on a download. */
  get waiting(): boolean {
    return !this.slide
  }

  /** Writes its part of a light's record, unless there was no room for its slide and it throws plain light. */
  record(floats: Float32Array, at: number, view: Matrix4): void {
    const layer = this.slide?.value ?? -1
    if (layer < 0) return
    turn
      .setFromRotationMatrix(view)
      .multiply(this.rotation)
      .invert()
      .toArray(floats, at + 20)
    floats[at + 24] = this.zoomX
    floats[at + 25] = this.zoomY
    floats[at + 26] = layer
    floats[at + 27] = this.penumbra
  }

  free(): void {
    this.texture = undefined
    this.slide?.release()
    this.release()
  }
}
