import { MathUtils, Plane, Ray, Vector3, type Box3, type PerspectiveCamera } from 'three'
import type { Engine } from '../../src/kernel/engine.js'
import type { Hit } from '../../src/picking/hit.js'
import { Picker } from '../../src/picking/picker.js'

/** A place in the view, in CSS pixels from its top left corner. */
export interface Spot {
  readonly x: number
  readonly y: number
}

const FIRST_HEADING = new Vector3(0.55, 0.6, 0.8).normalize()
const GROUND = new Plane(new Vector3(0, 1, 0))
/** In metres: the least that framing shows, so that a light is seen with what is round it, and the default far plane. */
const SMALLEST = 1.5
const FAR = 1000
const MARGIN = 1.08
/** In metres. Zooming would otherwise slow to a stop at a wall, and never enter a room. */
const NEAREST_FOCUS = 2

const seen = new Vector3()

/** The editor's camera, which orbits `target`, and the way between the view's pixels and the world. */
export class Lens {
  /** The controls share this very vector. */
  readonly target = new Vector3()
  width = 1
  height = 1

  constructor(private readonly engine: Engine) {
    this.look(FIRST_HEADING, 12)
  }

  get camera(): PerspectiveCamera {
    return this.engine.camera as PerspectiveCamera
  }

  get distance(): number {
    return this.camera.position.distanceTo(this.target)
  }

  get middle(): Spot {
    return { x: this.width / 2, y: this.height / 2 }
  }

  /** Looks at the target from a direction. */
  look(from: Vector3, distance = this.distance): void {
    const { camera } = this
    camera.position.copy(this.target).addScaledVector(from, distance)
    camera.lookAt(this.target)
    camera.updateMatrixWorld()
    this.reach()
  }

  /** Keeps a large level from being cut off when it is seen from afar. */
  reach(): void {
    const { camera } = this
    const far = Math.max(FAR, 4 * this.distance)
    if (far === camera.far) return
    camera.far = far
    camera.updateProjectionMatrix()
  }

  /** Backs away, without turning, just until every corner is in view. */
  frame(bounds: Box3): void {
    if (bounds.isEmpty() || !Number.isFinite(bounds.min.distanceTo(bounds.max))) return
    const { camera, target } = this
    const toView = camera.quaternion.clone().invert()
    const slope = Math.tan(MathUtils.degToRad(camera.fov / 2))
    let distance = SMALLEST / slope
    bounds.getCenter(target)
    for (const corner of cornersOf(bounds)) {
      const { x, y, z } = corner.sub(target).applyQuaternion(toView)
      distance = Math.max(distance, z + (MARGIN * Math.max(Math.abs(x) / camera.aspect, Math.abs(y))) / slope)
    }
    this.look(new Vector3(0, 0, 1).applyQuaternion(camera.quaternion), distance)
  }

  /** Slides the target along the line of sight to the depth of what is at a spot, so that zooming and panning keep pace with it. */
  focus(spot: Spot): void {
    const point = this.hit(spot)?.point
    if (!point) return
    const { position } = this.camera
    const ahead = this.camera.getWorldDirection(new Vector3())
    this.target.copy(position).addScaledVector(ahead, Math.max(point.sub(position).dot(ahead), NEAREST_FOCUS))
  }

  /** Undefined for what is behind the camera. */
  project(point: Vector3): Spot | undefined {
    const { camera } = this
    if (seen.copy(point).applyMatrix4(camera.matrixWorldInverse).z > -camera.near / 2) return undefined
    seen.applyMatrix4(camera.projectionMatrix)
    return { x: ((seen.x + 1) * this.width) / 2, y: ((1 - seen.y) * this.height) / 2 }
  }

  /** The part of a line that is in front of the camera. */
  projectLine(from: Vector3, to: Vector3): [Spot, Spot] | undefined {
    const { matrixWorldInverse, near } = this.camera
    const [a, b] = [from, to].map((end) => -seen.copy(end).applyMatrix4(matrixWorldInverse).z - near)
    if (a < 0 && b < 0) return undefined
    const cut = (): Vector3 => from.clone().lerp(to, a / (a - b))
    const [start, end] = [this.project(a < 0 ? cut() : from), this.project(b < 0 ? cut() : to)]
    return start && end && [start, end]
  }

  hit(spot: Spot): Hit | null {
    const { origin, direction } = this.rayAt(spot)
    return this.engine.system(Picker).cast(origin, direction)
  }

  /** The surface at a spot; or else the ground, if it is near; or else the air at the depth of the target. */
  surface(spot: Spot): { point: Vector3; normal: Vector3 } {
    const hit = this.hit(spot)
    if (hit) return hit
    const ray = this.rayAt(spot)
    const toGround = ray.distanceToPlane(GROUND) ?? Infinity
    const distance = toGround > 0 && toGround < 8 * this.distance ? toGround : this.distance
    return { point: ray.at(distance, new Vector3()), normal: GROUND.normal.clone() }
  }

  save(): number[] {
    return [...this.camera.position, ...this.target]
  }

  /** Returns whether it was something that `save` gave. */
  restore(saved: unknown): boolean {
    if (!Array.isArray(saved) || saved.length !== 6 || !saved.every(Number.isFinite)) return false
    const offset = new Vector3().fromArray(saved).sub(this.target.fromArray(saved, 3))
    if (offset.lengthSq() > 0) this.look(offset.clone().normalize(), offset.length())
    return true
  }

  private rayAt({ x, y }: Spot): Ray {
    const { camera } = this
    camera.updateMatrixWorld()
    const through = new Vector3((2 * x) / this.width - 1, 1 - (2 * y) / this.height, 0.5).unproject(camera)
    return new Ray(camera.position.clone(), through.sub(camera.position).normalize())
  }
}

export const cornersOf = ({ min, max }: Box3): Vector3[] =>
  [0, 1, 2, 3, 4, 5, 6, 7].map((i) => new Vector3((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z))

export const apart = (a: Spot, b: Spot): number => Math.hypot(a.x - b.x, a.y - b.y)
