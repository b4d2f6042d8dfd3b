import type { BodyOptions, BodyProps, BodyShape } from '../contracts/bodies.js'
import {
  amount,
  finite,
  flag,
  point,
  positive,
  readProp,
  readProps,
  rule,
  text,
  type Report,
  type Rule,
} from '../scene/prop-rules.js'
import { reportUnknown } from '../scene/unknown-options.js'
import { isNames } from './groups.js'

const SHAPES: readonly BodyShape[] = ['box', 'sphere', 'cylinder', 'capsule', 'hull', 'world']

const names = rule(undefined, 'a list of names', isNames)

const RULES: Record<keyof BodyOptions, Rule> = {
  shape: rule(undefined, `one of ${SHAPES.join(', ')}`, (value) => SHAPES.includes(value as BodyShape)),
  density: positive(),
  mass: positive(),
  friction: amount(),
  restitution: amount(),
  kinematic: flag(),
  canSleep: flag(),
  continuous: flag(),
  velocity: point(),
  gravityScale: finite(),
  damping: amount(),
  angularDamping: amount(),
  lockRotation: flag(),
  group: text('a name'),
  collidesWith: names,
  ignores: names,
}

/** The `body` prop as options, without the fields that are wrong. Rapier would panic on a NaN. */
export function readBodyOptions(body: BodyProps['body'], report: Report): BodyOptions {
  if (typeof body !== 'object') {
    const shape = readProp('body', body, RULES.shape, report) as BodyShape | undefined
    return shape ? { shape } : {}
  }
  reportUnknown(RULES, body, (fault) => report(`a body with ${fault}`))
  return readProps(RULES, body, (fault) => report(`body.${fault}`))
}
