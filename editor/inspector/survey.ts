import type { Bone, Light, Object3D } from 'three'
import { printable } from '../../src/formats/printable.js'
import { LightObject } from '../../src/lighting/light-node.js'
import { ActorObject } from '../../src/render/actor.js'
import { ActorsObject } from '../../src/render/actors.js'
import { Part } from '../../src/render/part.js'
import { isListed } from '../../src/scene/hierarchy.js'
import { SceneNode } from '../../src/scene/node.js'

export const GROUPS = ['actor', 'light', 'bone'] as const
export type Group = (typeof GROUPS)[number]

/** One object as the tree lists it. */
export interface Entry {
  readonly object: Object3D
  readonly parent: Entry | undefined
  readonly children: Entry[]
  /** 1 for a child of the scene. */
  readonly depth: number
  /** How many are under it, at any depth. */
  descendants: number
}

/** The shape of a scene at one moment. */
export interface Survey {
  readonly roots: readonly Entry[]
  readonly byId: ReadonlyMap<number, Entry>
  readonly counts: Readonly<Record<Group, number>>
  readonly depth: number
  readonly signature: number
}

export function groupOf(object: Object3D): Group | undefined {
  if (object instanceof ActorObject || object instanceof ActorsObject) return 'actor'
  if (object instanceof LightObject || (object as Partial<Light>).isLight) return 'light'
  return (object as Partial<Bone>).isBone ? 'bone' : undefined
}

export function kindOf(object: Object3D): string {
  if (object instanceof LightObject) return `${object.kind[0].toUpperCase()}${object.kind.slice(1)} light`
  return object instanceof SceneNode ? object.component : object.type
}

export const nameOf = (object: Object3D): string => printable(object.name) || kindOf(object)

/** The mesh of an actor that is a shape, or the meshes of copies, are the actor itself to whoever wrote it. */
function isShown(object: Object3D): boolean {
  const { parent } = object
  if (parent instanceof ActorsObject) return object instanceof SceneNode
  const isShape = object instanceof Part && parent instanceof ActorObject && parent.content?.nodes.length === 0
  return !isShape && isListed(object)
}

/** Changes when an object comes, goes or gets another parent. It costs far less than a survey. */
function signatureOf(scene: Object3D): number {
  let hash = 0
  const stack = [scene]
  for (let object = stack.pop(); object; object = stack.pop()) {
    const { children } = object
    hash = (Math.imul(hash, 16777619) + object.id * 31 + children.length) | 0
    for (let i = 0; i < children.length; i++) if (object !== scene || isListed(children[i])) stack.push(children[i])
  }
  return hash
}

/** Lists a scene without posing or waking anything in it. It gives `last` again if the shape is the same. */
export function surveyScene(scene: Object3D, last?: Survey): Survey {
  const signature = signatureOf(scene)
  if (signature === last?.signature) return last
  const roots: Entry[] = []
  const entries: Entry[] = []
  const byId = new Map<number, Entry>()
  const counts = { actor: 0, light: 0, bone: 0 }
  const listChildren = ({ children }: Object3D, parent?: Entry): void => {
    for (const object of children) {
      if (!isShown(object)) continue
      const entry = { object, parent, children: [], depth: (parent?.depth ?? 0) + 1, descendants: 0 }
      const siblings = parent?.children ?? roots
      const group = groupOf(object)
      if (group) counts[group]++
      siblings.push(entry)
      entries.push(entry)
      byId.set(object.id, entry)
    }
  }
  listChildren(scene)
  for (let i = 0; i < entries.length; i++) listChildren(entries[i].object, entries[i])
  for (const { parent, descendants } of entries.toReversed()) if (parent) parent.descendants += descendants + 1
  return { roots, byId, counts, depth: entries.at(-1)?.depth ?? 0, signature }
}
