import { Bone, Group, Matrix4, PropertyBinding, type Object3D } from 'three'
import { childrenOf, type Labelled, type XObject } from '../../formats/x/objects.js'
import { DEEPEST, type XFile } from '../../formats/x/parse-x.js'
import { countWhile, looseName } from '../../formats/x/references.js'
import { quote } from '../../formats/x/tokens.js'
import type { Report } from './report.js'
import { factor, toMatrix } from './transforms.js'
import { uniqueName } from '../unique-name.js'

/** One use of a frame in the scene. References may give a frame many. */
export interface Placement {
  readonly node: Object3D
  /** The node above that holds the rest of a sheared transform. */
  readonly outer?: Object3D
  readonly matrix: Matrix4
  readonly parent?: Placement
  readonly meshes: XObject<'Mesh'>[]
  /** Its number in a depth-first walk, and the first that is not beneath it. */
  readonly order: number
  end: number
}

/** Frames, meshes, and the bones and tracks of each copy. A few lines of references can ask for billions. */
const MOST_PARTS = 250_000

function append<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  if (!map.get(key)?.push(value)) map.set(key, [value])
}

/** Refuses cycles, and hierarchies that references make too deep or too large, before any node is made. */
function checkExpansion(file: XFile, report: Report): void {
  const sizes = new Map<XObject, { parts: number; depth: number } | 'open'>()
  const tooDeep = (frame: XObject): never =>
    report.fail(`frames are nested more than ${DEEPEST} deep`, frame, 'Flatten the hierarchy')
  function measure(frame: XObject<'Frame'>, level: number): { parts: number; depth: number } {
    const known = sizes.get(frame)
    if (known === 'open') report.fail(`the frame ${quote(frame.name)} contains itself`, frame, 'Remove the reference')
    if (known) return known
    if (level > DEEPEST) tooDeep(frame)
    sizes.set(frame, 'open')
    const size = { parts: frame.children.length + 1, depth: 1 }
    for (const child of childrenOf(frame, 'Frame')) {
      const { parts, depth } = measure(child, level + 1)
      size.parts += parts - 1
      size.depth = Math.max(size.depth, depth + 1)
    }
    if (size.depth > DEEPEST) tooDeep(frame)
    sizes.set(frame, size)
    return size
  }
  for (const object of file.objects) if (object.type === 'Frame') measure(object, 1)
  let total = 0
  for (const frame of childrenOf(file, 'Frame')) {
    total += measure(frame, 1).parts
    if (total > MOST_PARTS) tooMany(frame, report)
  }
}

function tooMany(object: Labelled, report: Report): never {
  const problem = `the scene grows past ${MOST_PARTS} frames, meshes, bones and tracks`
  return report.fail(problem, object, 'Split the model into several files')
}

/** The file's frames as nodes, with names that are unique and that a track can use. */
export class Frames {
  readonly scene = new Group()
  /** The scene itself comes first. */
  readonly placements: Placement[] = []
  private readonly byFrame = new Map<XObject, Placement[]>()
  private readonly byName = new Map<string, Placement[]>()
  private readonly byLooseName = new Map<string, Placement[]>()
  private readonly nameUses = new Map<string, number>()
  private readonly boneNames: Set<string>
  private parts = 0

  constructor(
    file: XFile,
    private readonly report: Report,
  ) {
    checkExpansion(file, report)
    const skins = file.objects.filter((object) => object.type === 'SkinWeights')
    this.boneNames = new Set(skins.map(({ bone }) => looseName(bone)))
    const root = { node: this.scene, matrix: new Matrix4(), meshes: childrenOf(file, 'Mesh'), order: 0, end: Infinity }
    this.placements.push(root)
    for (const frame of childrenOf(file, 'Frame')) this.place(frame, root)
    // Frames take their names before anything made for them does.
    for (const { outer, node } of this.placements) if (outer) this.name(outer, `${node.name}_shear`)
    this.scene.updateMatrixWorld()
  }

  placementsOf(frame: XObject<'Frame'>): readonly Placement[] {
    return this.byFrame.get(frame) ?? []
  }

  /** The frame of this name that is closest in the hierarchy, so that each copy of a character has its own bones. */
  nearest(name: string, from: Placement): Placement | undefined {
    const named = name === '' ? [] : (this.byName.get(name) ?? this.byLooseName.get(looseName(name)) ?? [])
    if (named.length < 2) return named.at(0)
    for (let above: Placement | undefined = from; above; above = above.parent) {
      const { order, end } = above
      const found = named.at(countWhile(named, (each) => each.order < order))
      if (found && found.order < end) return found
    }
    return undefined
  }

  name<T extends Object3D>(node: T, given: string, fallback = 'Frame'): T {
    const base = PropertyBinding.sanitizeNodeName(given.replace(/\p{Cc}/gu, '_')) || fallback
    node.name = uniqueName(base, this.nameUses)
    if (given !== '') node.userData.name = given
    return node
  }

  /** Counts what is about to be made for an object against the limit. */
  spend(parts: number, object: Labelled): void {
    this.parts += parts
    if (this.parts > MOST_PARTS) tooMany(object, this.report)
  }

  private place(frame: XObject<'Frame'>, parent: Placement): void {
    this.spend(1, frame)
    const given = childrenOf(frame, 'FrameTransformMatrix').at(-1)
    const matrix = given ? toMatrix(given.matrix) : new Matrix4()
    const loose = looseName(frame.name)
    const node = this.name(loose && this.boneNames.has(loose) ? new Bone() : new Group(), frame.name)
    const transforms = factor(matrix)
    const outer = transforms.length > 1 ? new Group().add(node) : undefined
    ;(outer ? [outer, node] : [node]).forEach(({ position, quaternion, scale }, i) => {
      position.copy(transforms[i].position)
      quaternion.copy(transforms[i].quaternion)
      scale.copy(transforms[i].scale)
    })
    parent.node.add(outer ?? node)
    const order = this.placements.length
    const placement = { node, outer, matrix, parent, meshes: childrenOf(frame, 'Mesh'), order, end: order }
    this.placements.push(placement)
    append(this.byFrame, frame, placement)
    append(this.byName, frame.name, placement)
    append(this.byLooseName, loose, placement)
    for (const child of frame.children) {
      if (child.type === 'Frame') this.place(child, placement)
      if (child.type === 'Reference')
        this.report.warn(`there is no mesh or frame ${quote(child.name || child.guid)}`, child)
    }
    placement.end = this.placements.length
  }
}
