import { MathUtils, Matrix4, NormalBlending, Vector3, type Mesh, type Object3D, type PerspectiveCamera } from 'three'
import type { RayOptions, Rays } from '../contracts/rays.js'
import type { Engine } from '../kernel/engine.js'
import { tan } from '../math/portable.js'
import { trueMatrix } from '../scene/true-matrix.js'
import { View } from './shot.js'

/** The room kept between the near plane and a wall, in metres. */
const MARGIN = 0.05
/** What can move and is shorter than this every way, as a bullet or a coin is, does not push the camera. In metres. */
const SMALL = 0.5
const UP = new Vector3(0, 1, 0)

const corner = new Vector3()
const direction = new Vector3()
const origin = new Vector3()
const size = new Vector3()
const scale = new Vector3()
const matrix = new Matrix4()
const copy = new Matrix4()

/** Flames and glows do not push the camera. Glass writes no depth either, but is a lit surface. */
const isSolid = ({ material }: Mesh): boolean =>
  Array.isArray(material) ||
  material.depthWrite ||
  ('isMeshStandardMaterial' in material && material.blending === NormalBlending)

type Passer = Object3D & { component?: string; static?: boolean; getMatrixAt?(index: number, target: Matrix4): void }

/** Whether it comes and goes, so that a camera that dodged it would leap in and out: an agent, or a small thing that is not static. */
function passesBy(actor: Passer, mesh: Mesh, instanceId: number | undefined): boolean {
  if (actor.static !== false) return false
  for (let at: Passer | null = actor; at; at = at.parent) if (at.component === 'NavAgent') return true
  const { geometry } = mesh
  if (!geometry.boundingBox) geometry.computeBoundingBox()
  trueMatrix(mesh, matrix, actor)
  if (instanceId !== undefined && actor.getMatrixAt) {
    actor.getMatrixAt(instanceId, copy)
    matrix.premultiply(copy)
  }
  scale.setFromMatrixScale(matrix.premultiply(trueMatrix(actor, copy)))
  const { x, y, z } = geometry.boundingBox!.getSize(size).multiply(scale)
  return Math.max(x, y, z) < SMALL
}

/** The arm between a pivot and a camera. It measures how much of itself is clear of what is drawn. */
export class Boom {
  readonly pivot = new Vector3()
  /** From the pivot to where the camera would like to be. */
  readonly arm = new Vector3()
  /** The share of the arm that is clear, as `measure` found it. */
  clear = 1
  exclude: Object3D | null = null
  filter: RayOptions['filter']
  private readonly view = new View()
  private readonly options: RayOptions = {
    range: 0,
    exclude: null,
    filter: (actor, mesh, instanceId) =>
      isSolid(mesh) && !passesBy(actor, mesh, instanceId) && (this.filter?.(actor, mesh, instanceId) ?? true),
  }

  constructor(
    private readonly engine: Engine,
    readonly rays: Rays,
  ) {}

  /** How far a pivot can rise from a place, up to `most`, and keep the near plane under the ceiling. */
  headroom(from: Vector3, most: number, view: View): number {
    const room = this.corner(0, view).length()
    return MathUtils.clamp(this.cast(from, UP, most + room) - room, 0, most)
  }

  /** Slides the camera and the four corners of its near plane along the arm, and notes where the first is stopped. */
  measure(view: View): void {
    this.view.copy(view)
    this.rays.together(this.slide)
  }

  private readonly slide = (): void => {
    const { pivot, arm, view } = this
    // Beside a wall, a corner may be through it before it has slid anywhere.
    for (let i = 0; i < 4; i++) {
      const reach = this.corner(i, view).length()
      const free = this.cast(pivot, direction.copy(corner).normalize(), reach)
      if (free < reach) pivot.addScaledVector(direction, free - reach - MARGIN / 10)
    }
    const length = arm.length()
    let free = length
    direction.copy(arm).normalize()
    for (let i = 0; i < 5 && free > 0; i++) {
      origin.copy(pivot)
      if (i < 4) origin.add(this.corner(i, view))
      free = Math.min(free, this.cast(origin, direction, free + MARGIN) - MARGIN)
    }
    this.clear = length > 0 ? Math.max(free, 0) / length : 1
  }

  /** One corner of the near plane, with its margin, from the camera. */
  private corner(index: number, { fov, quaternion }: View): Vector3 {
    const { near = 0, aspect = 1 } = this.engine.camera as Partial<PerspectiveCamera>
    const half = near * tan((fov * MathUtils.DEG2RAD) / 2)
    corner.set((half * aspect + MARGIN) * (index & 1 ? 1 : -1), (half + MARGIN) * (index & 2 ? 1 : -1), -near)
    return corner.applyQuaternion(quaternion)
  }

  private cast(from: Vector3, along: Vector3, range: number): number {
    this.options.range = range
    this.options.exclude = this.exclude
    return this.rays.distance(from, along, this.options)
  }
}
