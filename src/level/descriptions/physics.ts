import { ABOVE_ZERO, CHILDLESS, flag, GROUPS, metres, NODE, point, span, text } from './common.js'
import { prop } from './prop.js'

export const PHYSICS = {
  Physics: {
    props: {
      gravity: prop.vector({ unit: 'm/s²' }),
      substeps: prop.number({ min: 1, max: 32, integer: true }),
      debug: flag,
    },
  },
  Trigger: {
    props: {
      ...NODE,
      ...GROUPS,
      shape: prop.choice('box', 'sphere', 'cylinder', 'capsule'),
      size: prop.either(span, prop.vector({ unit: 'm', min: ABOVE_ZERO })),
    },
  },
  Joint: {
    props: {
      type: prop.required(prop.choice('fixed', 'hinge', 'ball', 'slider', 'rope', 'spring')),
      from: prop.required(text),
      to: text,
      anchor: point,
      toAnchor: point,
      axis: prop.vector(),
      limits: {
        ...prop.vector({ size: 2, unit: 'm' }),
        when: { prop: 'type', is: 'hinge', use: prop.vector({ size: 2, unit: 'rad' }) },
      },
      length: metres,
      stiffness: prop.number({ unit: 'N/m', min: 0 }),
      damping: prop.number({ unit: 'N·s/m', min: 0 }),
    },
    ...CHILDLESS,
  },
}
