import { Box3, Vector3 } from 'three'
import type { ObjectOrRef } from '../contracts/rays.js'
import { ActorObject } from '../render/actor.js'
import { objectIn } from '../scene/object-or-ref.js'
import { brightness } from './brightness.js'
import type { LightObject } from './light-node.js'
import { reachesBox } from './reaches-box.js'
import type { Source } from './source.js'
import { lightingWithExtras } from './with-extras.js'

/** How brightly a light shines on the nearest point of a box, leaving out its cone. */
function brightnessOn(bounds: Box3, { position, radius, glow, decay }: Source): number {
  const distance = bounds.distanceToPoint(position)
  const window = Math.max(0, 1 - (distance / radius) ** 4) ** 2
  return (brightness(glow) * window) / Math.max(distance ** decay, 0.01)
}

function boundsOf(actor: ActorObject): Box3 {
  actor.updateWorldMatrix(true, true)
  const bounds = new Box3()
  if (actor.content?.root) bounds.setFromObject(actor.content.root)
  return bounds.isEmpty() ? bounds.expandByPoint(new Vector3().setFromMatrixPosition(actor.matrixWorld)) : bounds
}

/** The shining lights that reach an `<Actor>`'s world bounds, strongest there first. None reach one that is not mounted. */
export function lightsTouching(actor: ObjectOrRef): LightObject[] {
  const object = objectIn(actor)
  if (!object && 'current' in Object(actor)) return []
  if (!(object instanceof ActorObject))
    throw new TypeError('lightsTouching needs an <Actor>. Give its ref, or engine.actor(name).')
  if (!object.stage) return []

  const { engine } = object.stage
  const bounds = boundsOf(object)
  object.stage.update()
  const found: { light: LightObject; strength: number }[] = []
  for (const light of lightingWithExtras(engine).lights.items) {
    if (!light.refresh(engine)) continue
    const { source } = light
    if (light.kind === 'ambient') found.push({ light, strength: brightness(source.glow) })
    else if (reachesBox(source, bounds)) found.push({ light, strength: brightnessOn(bounds, source) })
  }
  return found.toSorted((a, b) => b.strength - a.strength).map(({ light }) => light)
}
