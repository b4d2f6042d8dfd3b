import { Vector3, type Object3D } from 'three'
import type { NameOrObject } from '../../src/contracts/rays.js'
import type { Engine } from '../../src/kernel/engine.js'
import { answersTo } from '../../src/kernel/names.js'
import { isPoint, readPoint, type Point } from '../../src/math/point.js'
import { isShownIn } from '../../src/scene/anchor.js'
import { objectIn } from '../../src/scene/object-or-ref.js'
import { viewStart } from '../../src/scene/view-start.js'

/** A smaller move is not written to the page. In pixels. */
const STILL = 0.05

const point = new Vector3()
const shift = new Vector3()

export interface PinOptions {
  /** The actor to follow: its name, a ref to it, or the object. */
  actor: NameOrObject | null
  /** From the actor's origin along the world's axes, in metres. Default `[0, 0, 0]`. */
  offset?: Point
  /** Further from the camera than this it is hidden, in metres. Default: the camera's far plane. */
  range?: number
}

/** Keeps an element over a point of the scene. */
export class Pin {
  private named: Object3D | undefined
  private sought: string | undefined
  private x = NaN
  private y = NaN

  constructor(
    private readonly engine: Engine,
    private readonly scope = '',
  ) {}

  target(actor: PinOptions['actor']): Object3D | null | undefined {
    if (typeof actor !== 'string') return objectIn(actor)
    const { engine, named } = this
    if (named && answersTo(named, actor, this.scope) && isShownIn(engine.scene, named)) return named
    this.named = engine.find(actor, this.scope)
    // An actor that was there and has gone is no mistake.
    if (!this.named && this.sought !== actor)
      engine.log.once('warn', `<Label> is hidden. ${engine.names.missing(actor).message}`)
    this.sought = actor
    return this.named
  }

  /** It reads matrices as they stand, which after a draw is as they were drawn. */
  place(element: HTMLElement, options: PinOptions, size: { width: number; height: number }): void {
    const seen = this.project(options)
    if (element.hidden === seen) element.hidden = !seen
    if (!seen) return
    const x = ((1 + point.x) / 2) * size.width
    const y = ((1 - point.y) / 2) * size.height
    if (Math.abs(x - this.x) < STILL && Math.abs(y - this.y) < STILL) return
    this.x = x
    this.y = y
    element.style.transform = `translate(${x.toFixed(2)}px, ${y.toFixed(2)}px) translate(-50%, -100%)`
  }

  private project({ actor, offset, range = Infinity }: PinOptions): boolean {
    const { camera, scene, log } = this.engine
    const target = this.target(actor)
    if (!target || !isShownIn(scene, target)) return false
    point.setFromMatrixPosition(target.matrixWorld)
    if (isPoint(offset)) point.add(readPoint(offset, shift))
    else if (offset !== undefined) log.once('error', '<Label> has a bad offset. Give three finite numbers, in metres.')
    point.applyMatrix4(camera.matrixWorldInverse)
    if (-point.z <= viewStart(camera) || point.length() > range) return false
    return point.applyMatrix4(camera.projectionMatrix).z <= 1
  }
}
