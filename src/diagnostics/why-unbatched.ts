import type { Mesh, Object3D, SkinnedMesh } from 'three'
import { ActorObject } from '../render/actor.js'
import { ActorsObject } from '../render/actors.js'
import type { Obstacle } from '../render/batchable.js'
import { Batcher } from '../render/batcher.js'
import { Part } from '../render/part.js'

type Reason = Obstacle | 'alone' | 'reflective' | 'skinned' | 'not a mesh' | 'undrawn'

/** Each follows the name of what it is about. */
const WORDS: Readonly<Record<Reason, string>> = {
  hidden: 'is hidden, so nothing draws it. Make it and all above it visible.',
  merged: 'is merged with the other static actors of its <Lightmap>, which draws them together. It needs no fix.',
  unposed: 'is animated and out of view, so nothing draws it. It joins a batch when it is seen.',
  refused: 'has batch={false}. Remove that prop.',
  transparent:
    'is transparent, so it must be sorted by distance. Make its material opaque, or cut it out with alphaTest.',
  'object normals': 'has a normal map in object space. Use one in tangent space.',
  'vertex shader': 'has a vertex shader that ignores instanceMatrix. Use that, or #include <project_vertex>.',
  morphs: 'has morph targets. Export the model without them if they are not used.',
  order: 'has its own renderOrder or layers. Leave both at their defaults.',
  unculled: 'has frustumCulled set to false. Leave it true.',
  hooks: 'has its own onBeforeRender or customDepthMaterial. Remove it.',
  mirrored: 'is mirrored by a negative scale, its own or that of a parent. Use a rotation, or a mirrored model.',
  sheared: 'is sheared, because it is turned inside a parent with an uneven scale. Scale the parent evenly.',
  alone:
    'is alone in its batch, as nothing else shown has its geometry, material, shadow flags and static prop. ' +
    'Share a material, or use <Actors>, which takes a colour for each copy.',
  reflective: 'has reflect, so it draws with a cube map of its own. A metal without reflect still shows the sky.',
  skinned: 'is skinned, so it has bones of its own. If it never bends, export it without a skin.',
  'not a mesh': 'is lines, points or instances, which three draws by itself. Only plain meshes are batched.',
  undrawn: 'has not been drawn yet. It is put in a batch at the next frame.',
}

/** How many of a model's meshes are named for one reason. */
const MOST_NAMED = 3

function reasonOf(actor: ActorObject, mesh: Object3D, batcher: Batcher): Reason | undefined {
  if (!(mesh instanceof Part)) return (mesh as Partial<SkinnedMesh>).isSkinnedMesh ? 'skinned' : 'not a mesh'
  if (!mesh.batch) return mesh.obstacle ?? 'undrawn'
  if (batcher.sizeOf(mesh.batch) > 1) return undefined
  return actor.mirror ? 'reflective' : 'alone'
}

function subjectOf(meshes: readonly Object3D[], total: number): string {
  if (meshes.length === total) return 'It'
  const names = meshes.slice(0, MOST_NAMED).map(({ name }) => (name ? `"${name}"` : 'one with no name'))
  if (meshes.length === 1) return meshes[0].name ? `Its mesh ${names[0]}` : 'One of its meshes'
  return `Each of ${meshes.length} of its ${total} meshes (${names.join(', ')}${meshes.length > MOST_NAMED ? ', …' : ''})`
}

/**
 * Why an actor shares no batch with others, and how to fix that, with a line for each reason.
 * It is undefined when every mesh of the actor does. It reads what the batcher decided at the latest frame, and is cheap.
 */
export function whyUnbatched(actor: Object3D): string | undefined {
  if (actor instanceof ActorsObject) return undefined
  if (!(actor instanceof ActorObject)) return 'It is not an actor. Only <Actor> and <Actors> are batched.'
  const { stage, content } = actor
  if (!stage) return 'It is not mounted.'
  if (!content) return 'Its files are still loading.'
  const meshes = (content.nodes.length > 0 ? content.nodes : [content.root]).filter(
    (node): node is Object3D => (node as Partial<Mesh> | null)?.geometry !== undefined,
  )
  if (meshes.length === 0) return 'It draws nothing itself. Give it a shape, a model or a geometry.'
  const byReason = new Map<Reason, Object3D[]>()
  for (const mesh of meshes) {
    const reason = reasonOf(actor, mesh, stage.engine.system(Batcher))
    if (reason && !byReason.get(reason)?.push(mesh)) byReason.set(reason, [mesh])
  }
  return (
    [...byReason].map(([reason, some]) => `${subjectOf(some, meshes.length)} ${WORDS[reason]}`).join('\n') || undefined
  )
}
