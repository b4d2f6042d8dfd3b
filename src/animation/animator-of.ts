import type { Animator } from '../contracts/animation.js'
import type { ObjectOrRef } from '../contracts/rays.js'
import { describe } from '../formats/describe.js'
import { ActorObject } from '../render/actor.js'
import { SceneNode } from '../scene/node.js'
import { objectIn } from '../scene/object-or-ref.js'
import { playbackOf } from './playback-of.js'

/** What plays and blends an `<Actor>`'s clips, and finds its bones. It is the same object for as long as the actor is mounted. */
export function animatorOf(actor: ObjectOrRef): Animator {
  const object = objectIn(actor)
  if (object instanceof ActorObject && object.animators) return playbackOf(object).animator
  if (object) {
    const label = object instanceof SceneNode ? object.label : `The ${object.type} ${describe(object.name)}`
    throw new TypeError(`${label} has no animator. Give an <Actor>, which may be inside it.`)
  }
  const given = 'current' in Object(actor) ? 'an empty ref' : describe(actor)
  throw new TypeError(`animatorOf was given ${given}. Give the ref of a mounted <Actor>, or engine.actor(name).`)
}
