import type { FieldsOf, PropDescription } from '../../contracts/descriptions.js'
import { LIMITS } from '../../formats/navmesh/settings.js'
import type { SightOptions } from '../../navigation/eyes.js'
import { CHILDLESS, extents, flag, metres, NODE, point, seconds, span, speed, text } from './common.js'
import { prop } from './prop.js'

const id = prop.number({ integer: true })
const goal = prop.either(id, point)
const SIGHT = {
  range: metres,
  viewAngle: prop.angle({ min: 0, max: 2 * Math.PI }),
  eyeHeight: metres,
} satisfies FieldsOf<SightOptions>

const setting = (name: keyof typeof LIMITS): PropDescription =>
  prop.number({ unit: 'm', min: LIMITS[name][0], max: LIMITS[name][1] })

export const NAVIGATION = {
  NavGraph: {
    props: {
      ...NODE,
      src: prop.required(prop.path('graph')),
      closed: prop.list(prop.either(id, prop.vector({ size: 2, integer: true }))),
      budget: prop.number({ min: 1 }),
      debug: flag,
    },
  },
  NavAgent: {
    props: {
      ...NODE,
      speed,
      turnSpeed: prop.number({ unit: 'rad/s', min: 0 }),
      radius: span,
      height: span,
      to: goal,
      patrol: prop.list(goal),
      waitTime: seconds,
      chase: text,
      sight: prop.either(flag, prop.object(SIGHT)),
      chaseSpeed: speed,
      stopDistance: metres,
      lookTime: seconds,
      body: flag,
    },
  },
  NavMesh: {
    props: {
      name: text,
      src: prop.path('navmesh'),
      agentRadius: setting('agentRadius'),
      agentHeight: setting('agentHeight'),
      stepHeight: setting('stepHeight'),
      maxSlope: prop.angle({ min: LIMITS.maxSlope[0], max: LIMITS.maxSlope[1] }),
      cellSize: setting('cellSize'),
      debug: flag,
    },
  },
  NavLink: {
    props: { name: text, from: prop.required(point), to: prop.required(point), oneWay: flag, arc: metres },
    ...CHILDLESS,
  },
  NavObstacle: { props: { ...NODE, shape: prop.choice('box', 'cylinder'), size: extents } },
}
