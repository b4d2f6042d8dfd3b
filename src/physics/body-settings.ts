import type { BodyOptions, BodyProps, BodyShape } from '../contracts/bodies.js'
import { describe } from '../formats/describe.js'
import { suggest } from '../formats/near-names.js'
import { isPoint } from '../math/point.js'

const SHAPES: readonly BodyShape[] = ['box', 'sphere', 'cylinder', 'capsule', 'hull', 'world']

type Rule = readonly [wanted: string, holds: (value: unknown) => boolean]

const positive: Rule = ['a number above 0', (value) => Number.isFinite(value) && (value as number) > 0]
const amount: Rule = ['a number of 0 or more', (value) => Number.isFinite(value) && (value as number) >= 0]
const flag: Rule = ['true or false', (value) => typeof value === 'boolean']
const names: Rule = [
  'a list of names',
  (value) => Array.isArray(value) && value.every((name) => typeof name === 'string'),
]

const RULES: Record<keyof BodyOptions, Rule> = {
  shape: [`one of ${SHAPES.join(', ')}`, (value) => SHAPES.includes(value as BodyShape)],
  density: positive,
  mass: positive,
  friction: amount,
  restitution: amount,
  kinematic: flag,
  canSleep: flag,
  continuous: flag,
  velocity: ['three finite numbers', isPoint],
  gravityScale: ['a finite number', Number.isFinite],
  damping: amount,
  angularDamping: amount,
  lockRotation: flag,
  group: ['a name', (value) => typeof value === 'string'],
  collidesWith: names,
  ignores: names,
}

/** The `body` prop as options, without the fields that are wrong. Rapier would panic on a NaN. */
export function readBodyOptions(body: BodyProps['body'], report: (fault: string) => void): BodyOptions {
  const options: Record<string, unknown> = {}
  for (const [field, value] of Object.entries(typeof body === 'object' ? body : { shape: body })) {
    if (value === undefined) continue
    if (!Object.hasOwn(RULES, field)) {
      report(`body.${field}, which is not a field of a body. ${suggest(field, Object.keys(RULES))}`)
      continue
    }
    const [wanted, holds] = RULES[field as keyof BodyOptions]
    if (holds(value)) options[field] = value
    else report(`${typeof body === 'object' ? `body.${field}` : 'body'} ${describe(value)}. Give ${wanted}.`)
  }
  return options
}
