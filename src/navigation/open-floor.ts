import { Vector3, type Object3D } from 'three'
import type { Body } from '../contracts/bodies.js'
import type { RayOptions, Rays } from '../contracts/rays.js'
import type { Build } from './ground.js'
import { isInAgent } from './stature.js'

/** How uneven a floor may be, in metres. */
const STEP = 0.25
/** Metres between the places where the floor is felt for. */
const STRIDE = 0.4
const DOWN: Readonly<Vector3> = new Vector3(0, -1, 0)

const way = new Vector3()
const start = new Vector3()

/** An agent pushes loose bodies out of its way. */
const isSolid = (actor: Object3D & { body?: Body }): boolean => !actor.body?.mass && !isInAgent(actor)

/** Whether an agent could walk a straight and level line, judged from what is drawn. */
export class OpenFloor {
  private readonly from = new Vector3()
  private readonly to = new Vector3()
  private readonly ray: RayOptions = { range: 0.5, exclude: null, filter: isSolid }
  private rays!: Rays
  private build!: Build
  private open = false

  test(rays: Rays, build: Build, from: Readonly<Vector3>, to: Readonly<Vector3>, quarry?: Object3D): boolean {
    this.rays = rays
    this.build = build
    this.from.copy(from)
    this.to.copy(to)
    this.ray.exclude = quarry
    rays.together(this.probe)
    this.ray.exclude = null
    return this.open
  }

  private readonly probe = (): void => {
    const { rays, ray, from, to } = this
    const { radius, height } = this.build
    const length = way.subVectors(to, from).length()
    way.normalize()
    this.open = false
    ray.range = length
    for (let side = -1; side <= 1; side++) {
      // A little inside its shoulders, so that a quarry with its back to a wall can be reached.
      const aside = side * radius * 0.8
      start.set(from.x + way.z * aside, from.y + STEP, from.z - way.x * aside)
      if (rays.distance(start, way, ray) !== Infinity) return
    }
    // From head height, which finds a table as well as a pit.
    ray.range = height + STEP
    for (let along = length; along > 0; along -= STRIDE) {
      start.copy(from).addScaledVector(way, along).y += height
      if (!(Math.abs(rays.distance(start, DOWN, ray) - height) <= STEP)) return
    }
    this.open = true
  }
}
