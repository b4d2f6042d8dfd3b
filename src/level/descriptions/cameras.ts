import { CHILDLESS, flag, metres, offset, point, seconds, text } from './common.js'
import { prop } from './prop.js'

const CAMERA = { active: flag, blendTime: seconds, fov: prop.number({ unit: 'deg', min: 1, max: 179 }) }
const target = prop.either(point, text)
const pitch = prop.angle({ min: -Math.PI / 2, max: Math.PI / 2 })

export const CAMERAS = {
  CinematicCamera: {
    props: {
      ...CAMERA,
      position: point,
      path: prop.list(point),
      target,
      targetOffset: point,
      duration: seconds,
      loop: flag,
      ease: prop.choice('linear', 'in', 'out', 'inOut'),
      controls: flag,
    },
    ...CHILDLESS,
  },
  ThirdPersonCamera: {
    props: {
      ...CAMERA,
      target: prop.required(target),
      distance: metres,
      height: metres,
      shoulder: offset,
      yaw: prop.angle(),
      pitch,
      minPitch: pitch,
      maxPitch: pitch,
      smoothing: seconds,
      recovery: seconds,
      sensitivity: prop.number({ unit: 'rad/px' }),
      invertY: flag,
    },
    ...CHILDLESS,
  },
  TopDownCamera: {
    props: {
      ...CAMERA,
      target: prop.required(target),
      height: metres,
      tilt: prop.angle({ min: 0, max: 1.5 }),
      yaw: prop.angle(),
      smoothing: seconds,
    },
    ...CHILDLESS,
  },
}
