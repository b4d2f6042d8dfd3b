import type { AnimationOptions, ClipEvent } from '../../contracts/animation.js'
import type { BodyOptions } from '../../contracts/bodies.js'
import type { FieldsOf } from '../../contracts/descriptions.js'
import type { MaterialDescription } from '../../render/material-description.js'
import type { ReflectOptions } from '../../render/reflection/settings.js'
import {
  ABOVE_ZERO,
  amount,
  CHILDLESS,
  color,
  extents,
  factor,
  flag,
  GROUPS,
  image,
  metres,
  NODE,
  perSecond,
  point,
  seconds,
  share,
  text,
  TRANSFORM,
  words,
} from './common.js'
import { prop } from './prop.js'

const tiling = prop.either(factor, prop.vector({ size: 2 }))
const planeSize = prop.either(extents, prop.vector({ size: 2, unit: 'm', min: 0 }))
const model = prop.path('model')
const bodyShape = prop.choice('box', 'sphere', 'cylinder', 'capsule', 'hull', 'world')

const MATERIAL = {
  color,
  map: image,
  normalMap: image,
  normalScale: factor,
  specularMap: image,
  specular: amount,
  roughness: share,
  roughnessMap: image,
  metalness: share,
  emissive: color,
  emissiveIntensity: amount,
  emissiveMap: image,
  opacity: share,
  alphaTest: share,
  doubleSided: flag,
  tiling,
  normalTiling: tiling,
} satisfies FieldsOf<MaterialDescription>

const BODY = {
  shape: bodyShape,
  density: prop.number({ unit: 'kg/m³', min: ABOVE_ZERO }),
  mass: prop.number({ unit: 'kg', min: ABOVE_ZERO }),
  friction: amount,
  restitution: amount,
  kinematic: flag,
  canSleep: flag,
  continuous: flag,
  velocity: prop.vector({ unit: 'm/s' }),
  gravityScale: factor,
  damping: perSecond,
  angularDamping: perSecond,
  lockRotation: flag,
  group: text,
  ...GROUPS,
} satisfies FieldsOf<BodyOptions>

const EVENT = { name: prop.required(text), time: prop.required(seconds), clip: text } satisfies FieldsOf<ClipEvent>

const ANIMATION = {
  clip: text,
  blend: prop.record(amount),
  loop: flag,
  speed: factor,
  fade: seconds,
  time: seconds,
  sync: prop.either(flag, words),
  events: prop.list(prop.object(EVENT)),
} satisfies FieldsOf<AnimationOptions>

const REFLECT = {
  size: prop.number({ unit: 'px', min: 16, max: 2048 }),
  intensity: amount,
  update: prop.choice('once', 'moved', 'demand', 'always'),
} satisfies FieldsOf<ReflectOptions>

const SOLID = {
  ...NODE,
  model,
  shape: prop.choice('box', 'sphere', 'cylinder', 'capsule', 'plane'),
  size: { ...extents, when: { prop: 'shape', is: 'plane', use: planeSize } },
  material: prop.object(MATERIAL),
  castShadow: flag,
  receiveShadow: flag,
  static: flag,
  body: prop.either(bodyShape, prop.object(BODY, 'shape')),
}

export const ACTORS = {
  Actor: {
    props: {
      ...SOLID,
      batch: flag,
      animation: prop.either(text, prop.object(ANIMATION, 'clip')),
      clips: prop.either(prop.list(model), model, prop.record(model)),
      reflect: prop.either(flag, amount, prop.object(REFLECT, 'intensity')),
    },
  },
  Actors: {
    props: {
      ...SOLID,
      transforms: prop.required(prop.list(prop.either(point, prop.object({ ...TRANSFORM, color }, 'position')))),
    },
  },
  Attach: { props: { bone: prop.required(text) } },
  Bone: { props: { name: prop.required(text), ...TRANSFORM, length: metres } },
  SkeletonView: { props: { color, width: amount, xray: flag }, ...CHILDLESS },
}
