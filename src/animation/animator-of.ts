import { Object3D } from 'three'
import type { Animator } from '../contracts/animation.js'
import type { ObjectOrRef } from '../contracts/rays.js'
import { describe } from '../formats/describe.js'
import { ActorObject } from '../render/actor.js'
import { SceneNode } from '../scene/node.js'
import { playbackOf } from './playback-of.js'

/** What plays and blends an `<Actor>`'s clips, and finds its bones. It is the same object for as long as the actor is mounted. */
export function animatorOf(actor: ObjectOrRef): Animator {
  const object = typeof actor === 'object' && actor !== null && 'current' in actor ? actor.current : actor
  if (object instanceof ActorObject && object.animators) return playbackOf(object).animator
  if (object instanceof Object3D) {
    const label = object instanceof SceneNode ? object.label : `The ${object.type} ${describe(object.name)}`
    throw new TypeError(`${label} has no animator. Give an <Actor>, which may be inside it.`)
  }
  const given = actor && !object ? 'an empty ref' : describe(object)
  throw new TypeError(`animatorOf was given ${given}. Give the ref of a mounted <Actor>, or engine.actor(name).`)
}
