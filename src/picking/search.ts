import { BackSide, DoubleSide, Matrix4, type InstancedMesh, type Material, type Mesh, type Object3D } from 'three'
import type { LazyPose, MaybeLazy } from '../contracts/animation.js'
import type { RayOptions } from '../contracts/rays.js'
import { writeVector } from '../math/write-vector.js'
import { Cell } from '../render/cell.js'
import { DrawnNode } from '../render/drawn-node.js'
import { MergedParts } from '../render/merged-parts.js'
import { Part } from '../render/part.js'
import { isExcluded } from '../scene/object-or-ref.js'
import { Hit } from './hit.js'
import { isSkinned } from './posing.js'
import { Probe } from './probe.js'
import type { Surface } from './surface.js'
import type { Surfaces } from './surfaces.js'
import type { Judge } from './triangle-tree.js'

/** Instance matrices are 32-bit, so bounds made from them are widened: by metres, and by a share of their coordinates. */
const PAD = 1e-3
const PAD_SHARE = 1e-6

const box = new Float32Array(6)
const matrix = new Matrix4()

function actorOf(object: Object3D): Object3D | null {
  let at: Object3D | null = object
  while (at && !(at instanceof DrawnNode)) at = at.parent
  return at
}

/** `raycast={() => null}` is how r3f scenes say that rays pass through a mesh. */
const letsRaysThrough = (mesh: Mesh): boolean => mesh.raycast.length === 0

/** Whether a cell's bounds hold. They do not once its geometry has outgrown the box that it had. */
function isBounded({ shape }: Cell, { box: own }: Surface): boolean {
  for (let axis = 0; axis < 3; axis++) {
    const reach = shape[axis + 3] * (1 + PAD_SHARE)
    if (own[axis] < shape[axis] - reach || own[axis + 3] > shape[axis] + reach) return false
  }
  return true
}

/** One ray's search for the nearest triangle. */
export class Search implements Judge {
  readonly ray = new Probe()
  readonly hit = new Hit()
  found = false
  options: RayOptions = {}
  private readonly inGroup = new Probe()
  private readonly inMesh = new Probe()
  private mesh!: Mesh

  constructor(private readonly surfaces: Surfaces) {}

  visit(mesh: Mesh): void {
    const surface = this.surfaces.of(mesh.geometry)
    const { lazyPose } = mesh as MaybeLazy
    if (!surface || (lazyPose && !this.poseIfCrossed(lazyPose))) return
    if ((mesh as Partial<InstancedMesh>).isInstancedMesh) this.visitCopies(mesh as InstancedMesh, surface)
    else if (mesh instanceof MergedParts) this.visitParts(mesh, surface)
    else this.test(mesh, mesh, undefined, mesh.matrixWorld, surface)
  }

  /** Works out the rest of the hit, once the nearest triangle is known. */
  finish(): Hit {
    const { hit, ray } = this
    hit.point.copy(ray.direction).multiplyScalar(hit.distance).add(ray.origin)
    if (hit.triangle.getNormal(hit.normal).dot(ray.direction) > 0) hit.normal.negate()
    return hit
  }

  /** A triangle counts if it is drawn, seen from that side. */
  counts(triangle: number, front: boolean): boolean {
    const { geometry, material } = this.mesh
    const { drawRange, groups } = geometry
    const at = triangle * 3
    if (at < drawRange.start || at >= drawRange.start + drawRange.count) return false
    if (!Array.isArray(material)) return shows(material, front)
    for (let i = 0; i < groups.length; i++) {
      const { start, count, materialIndex = 0 } = groups[i]
      if (at >= start && at < start + count && shows(material[materialIndex], front)) return true
    }
    return false
  }

  /** Lets go of what it met, whose level may leave before the next ray. */
  forget(): void {
    this.mesh = this.hit.mesh = this.hit.actor = undefined!
  }

  private poseIfCrossed(lazy: LazyPose): boolean {
    writeVector(lazy.reach.min, box)
    writeVector(lazy.reach.max, box, 3)
    if (!this.inGroup.enter(this.ray, lazy.space) || !this.inGroup.meets(box, 0)) return false
    lazy.pose()
    return true
  }

  private visitParts({ parts, matrixWorld }: MergedParts, surface: Surface): void {
    if (!this.inGroup.enter(this.ray, matrixWorld) || !this.inGroup.meets(surface.box, 0)) return
    for (let i = 0; i < parts.length; i++) if (parts[i].owner) this.visit(parts[i])
  }

  private visitCopies(group: InstancedMesh, surface: Surface): void {
    const { inGroup, ray } = this
    if (!inGroup.enter(ray, group.matrixWorld)) return
    const cell = group instanceof Cell ? group : null
    if (cell && isBounded(cell, surface)) {
      writeVector(cell.bounds.min, box)
      writeVector(cell.bounds.max, box, 3)
      for (let i = 0; i < 6; i++) box[i] += (PAD + Math.abs(box[i]) * PAD_SHARE) * (i < 3 ? -1 : 1)
      if (!inGroup.meets(box, 0)) return
    }
    const m = group.instanceMatrix.array
    const s = surface.sphere
    const { origin: o, direction: d } = inGroup
    const lengthSq = d.x * d.x + d.y * d.y + d.z * d.z
    for (let slot = 0, at = 0; slot < group.count; slot++, at += 16) {
      const x = m[at] * s[0] + m[at + 4] * s[1] + m[at + 8] * s[2] + m[at + 12] - o.x
      const y = m[at + 1] * s[0] + m[at + 5] * s[1] + m[at + 9] * s[2] + m[at + 13] - o.y
      const z = m[at + 2] * s[0] + m[at + 6] * s[1] + m[at + 10] * s[2] + m[at + 14] - o.z
      const along = Math.min(Math.max((x * d.x + y * d.y + z * d.z) / lengthSq, 0), ray.far)
      const gapSq = (x - d.x * along) ** 2 + (y - d.y * along) ** 2 + (z - d.z * along) ** 2
      // No matrix stretches a sphere by more than the root of the sum of its squares, even when it shears.
      let stretchSq = 0
      for (let i = at; i < at + 12; i += 4) stretchSq += m[i] * m[i] + m[i + 1] * m[i + 1] + m[i + 2] * m[i + 2]
      if (!(gapSq <= stretchSq * s[3] * s[3] + PAD)) continue
      const instance = cell?.instances[slot]
      const mesh = instance?.mesh ?? group
      if (mesh instanceof Part && mesh.instance === instance) {
        this.test(mesh, mesh, undefined, mesh.matrixWorld, surface)
      } else {
        matrix.fromArray(m, at).premultiply(group.matrixWorld)
        this.test(mesh, group, instance ? instance.id : slot, matrix, surface)
      }
    }
  }

  /** `holder` is what stands for the mesh in the scene. For a copy in `<Actors>`, the mesh itself is not there. */
  private test(mesh: Mesh, holder: Mesh, instanceId: number | undefined, world: Matrix4, surface: Surface): void {
    const { inMesh, ray, hit, options } = this
    if (!inMesh.enter(ray, world)) return
    const morphed = instanceId === undefined && mesh.morphTargetInfluences !== undefined
    const skinned = instanceId === undefined && isSkinned(mesh)
    if (!morphed && !inMesh.meets(skinned ? surface.poser().enclose(mesh, box) : surface.box, 0)) return
    if (letsRaysThrough(mesh) || isExcluded(holder, options.exclude)) return
    const actor = actorOf(holder) ?? mesh
    if (options.filter && !options.filter(actor, mesh, instanceId)) return
    if (!surface.tree) this.surfaces.watch(mesh.geometry)
    const form = morphed || skinned ? surface.posedAs(mesh) : surface.atRest()
    this.mesh = mesh
    const index = surface.tree!.cast(inMesh, form, this)
    if (index < 0) return
    // Batches are laid out by the frames that were drawn, so the order of the search must not decide a tie.
    if (this.found && inMesh.far === ray.far) {
      if ((actor.id - hit.actor.id || mesh.id - hit.mesh.id || (instanceId ?? 0) - (hit.instanceId ?? 0)) > 0) return
    }
    const { corners } = surface.tree!
    const { triangle } = hit
    this.found = true
    hit.distance = ray.far = inMesh.far
    hit.actor = actor
    hit.mesh = mesh
    hit.instanceId = instanceId
    triangle.index = index
    triangle.a.fromArray(form.positions, corners[index * 3] * 3).applyMatrix4(world)
    triangle.b.fromArray(form.positions, corners[index * 3 + 1] * 3).applyMatrix4(world)
    triangle.c.fromArray(form.positions, corners[index * 3 + 2] * 3).applyMatrix4(world)
  }
}

function shows(material: Material | undefined, front: boolean): boolean {
  return !!material?.visible && (material.side === DoubleSide || front !== (material.side === BackSide))
}
