import {
  Color,
  ConeGeometry,
  DynamicDrawUsage,
  InstancedMesh,
  Matrix4,
  MeshStandardMaterial,
  Object3D,
  Vector3,
  type ColorRepresentation,
  type SkinnedMesh,
} from 'three'
import type { Engine } from '../kernel/engine.js'
import type { Allocation } from '../memory/heap.js'
import { geometryBytes } from '../memory/sizes.js'
import { ActorObject } from '../render/actor.js'
import { amount, flag, readProps, tint, type Report } from '../scene/prop-rules.js'
import { Stage } from '../scene/stage.js'
import { BoneObject } from './bone.js'
import { actorAbove } from './actor-above.js'
import { playbackOf } from './playback-of.js'

export interface SkeletonViewProps {
  /** The colour of the pyramids. Default amber. */
  color?: ColorRepresentation
  /** The width of a pyramid's base, as a share of its length. Default 0.2. */
  width?: number
  /** Whether it shows through everything, the skin included. If not, it is solid and casts shadows. Default true. */
  xray?: boolean
}

/** From a bone's origin to its child, or else to a point in its own space. */
interface Segment {
  readonly bone: Object3D
  readonly tip: Object3D | Vector3
}

/** A file does not say how long the last bone of a chain is. This is a share of the one before it. */
const LAST_BONE = 0.5
/** The share of its colour that it shows with no light. */
const GLOW = 0.25

const RULES = { color: { ...tint(), fallback: new Color('#f0b040') }, width: amount(0.2), xray: flag() }

const toView = new Matrix4()
const matrix = new Matrix4()
const along = new Vector3()
const origin = new Vector3()

function findSegments(actor: ActorObject): Segment[] {
  const bones = new Set<Object3D>()
  const visit = (node: Object3D): void => {
    if ('isBone' in node) bones.add(node)
    for (const bone of (node as Partial<SkinnedMesh>).skeleton?.bones ?? []) bones.add(bone)
    for (const child of node.children) if (!(child instanceof ActorObject)) visit(child)
  }
  visit(actor)
  return [...bones].flatMap((bone): Segment[] => {
    if (bone instanceof BoneObject) return [{ bone, tip: new Vector3(0, 1, 0) }]
    const children = bone.children.filter((child) => bones.has(child))
    if (children.length > 0) return children.map((tip) => ({ bone, tip }))
    return [{ bone, tip: bone.position.clone().multiplyScalar(LAST_BONE) }]
  })
}

/** Draws the bones of the actor above it as pyramids, in one draw call. */
export class SkeletonDrawing extends Object3D {
  override name = 'skeleton view'
  private readonly pyramid = new ConeGeometry(Math.SQRT1_2, 1, 4).translate(0, 0.5, 0)
  private readonly paint = new MeshStandardMaterial({ flatShading: true, roughness: 0.5, emissiveIntensity: GLOW })
  private mesh: InstancedMesh | null = null
  private buffer: Allocation | undefined
  private segments: Segment[] | null = null
  private width = 0

  configure(props: SkeletonViewProps, report: Report): void {
    const {
      color,
      width,
      xray = true,
    } = readProps<SkeletonViewProps & { color: Color; width: number }>(RULES, props, report)
    const { paint } = this
    paint.emissive.copy(paint.color.set(color))
    if (paint.transparent !== xray) paint.needsUpdate = true
    Object.assign(paint, { depthTest: !xray, transparent: xray })
    this.width = width
    this.segments = null
  }

  /** Begins to draw, until the result is called. */
  mount(engine: Engine): () => void {
    const { pyramid, paint } = this
    const actor = actorAbove(this)
    if (!actor) {
      engine.log.once('error', '<SkeletonView> has no <Actor> above it. Put it inside one.')
      return () => {}
    }
    const heap = engine.heaps.open('scene')
    const playback = playbackOf(actor)
    const allocations = [
      heap.allocate('geometry', this.name, geometryBytes(pyramid), () => pyramid.dispose()),
      heap.allocate('material', this.name, 0, () => paint.dispose()),
    ]
    const review = (): void => {
      playback.watch()
      this.segments = null
    }
    const draw = (): void => this.draw(this.segments ?? this.rebuild(actor, engine))
    const ends = [playback.rebound.add(review), engine.system(Stage).otherViews.add(draw)]
    review()
    return () => {
      for (const end of ends) end()
      for (const allocation of [...allocations, this.buffer]) allocation?.free()
      this.mesh?.removeFromParent()
      this.mesh = this.segments = null
    }
  }

  private rebuild(actor: ActorObject, engine: Engine): Segment[] {
    const segments = (this.segments = findSegments(actor))
    if (this.mesh?.count !== segments.length) {
      this.buffer?.free()
      this.mesh?.removeFromParent()
      const mesh = (this.mesh = new InstancedMesh(this.pyramid, this.paint, segments.length))
      mesh.instanceMatrix.setUsage(DynamicDrawUsage)
      this.add(Object.assign(mesh, { frustumCulled: false, raycast: () => null }))
      mesh.updateMatrixWorld(true)
      this.buffer = engine.heaps.open('scene').allocate('buffer', this.name, segments.length * 64, () => mesh.dispose())
    }
    const xray = this.paint.transparent
    Object.assign(this.mesh, { castShadow: !xray, receiveShadow: !xray, renderOrder: xray ? 1e6 : 0 })
    return segments
  }

  /** Makes a bone's matrix that of its pyramid, which points `along`. The base turns with the bone, so that a twist shows. */
  private square(m: number[]): void {
    const { x, y, z } = along
    const lengthSq = x * x + y * y + z * z
    const onX = (m[0] * x + m[1] * y + m[2] * z) ** 2 > 0.9 * lengthSq * (m[0] * m[0] + m[1] * m[1] + m[2] * m[2])
    const at = onX ? 8 : 0
    const u = m[at + 1] * z - m[at + 2] * y
    const v = m[at + 2] * x - m[at] * z
    const w = m[at] * y - m[at + 1] * x
    const across = this.width / (Math.sqrt(u * u + v * v + w * w) || 1)
    const deep = across * Math.sqrt(lengthSq)
    m[0] = (y * w - z * v) * across
    m[1] = (z * u - x * w) * across
    m[2] = (x * v - y * u) * across
    m[4] = x
    m[5] = y
    m[6] = z
    m[8] = u * deep
    m[9] = v * deep
    m[10] = w * deep
  }

  private draw(segments: Segment[]): void {
    const mesh = this.mesh!
    toView.copy(this.matrixWorld).invert()
    for (let i = 0; i < segments.length; i++) {
      const { bone, tip } = segments[i]
      if (bone instanceof BoneObject) (tip as Vector3).y = bone.length
      matrix.multiplyMatrices(toView, bone.matrixWorld)
      origin.setFromMatrixPosition(matrix)
      if (!(tip instanceof Vector3)) along.setFromMatrixPosition(tip.matrixWorld).applyMatrix4(toView)
      else along.copy(tip).applyMatrix4(matrix)
      along.sub(origin)
      this.square(matrix.elements)
      mesh.setMatrixAt(i, matrix)
    }
    mesh.instanceMatrix.needsUpdate = true
  }
}
