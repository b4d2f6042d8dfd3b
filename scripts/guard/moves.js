import { Euler, MathUtils, Quaternion, Vector3 } from 'three'
import { BONES, offsetOf, SIDES } from './skeleton.js'

const { clamp, lerp, smoothstep } = MathUtils
const TURN = Math.PI * 2
/** In metres: the thigh and the shin, the ankle's height, and how far the heel and the ball of the foot are from under it. */
const [LIMB, ANKLE, HEEL, BALL] = [0.42, 0.1, -0.07, 0.12]

const turn = (x = 0, y = 0, z = 0) => new Quaternion().setFromEuler(new Euler(x, y, z, 'YZX'))

/** The ankle of a foot that is `z` ahead and rolls on its heel or its ball. A positive pitch lifts the heel. */
function planted(z, pitch = 0) {
  const pivot = pitch > 0 ? BALL : HEEL
  const ankle = new Vector3(0, ANKLE, -pivot).applyQuaternion(turn(pitch))
  return { y: ankle.y, z: z + pivot + ankle.z, pitch, toes: -Math.max(pitch, 0) }
}

/** A foot at a phase of a gait, from its strike. On the floor it goes back at the gait's speed, so it does not slide. */
function stride(phase, { speed, duration, stance, reach, lift, strike, push }) {
  const travel = speed * duration * stance
  if (phase < stance) {
    const u = phase / stance
    return planted(reach - travel * u, strike * (1 - smoothstep(u, 0, 0.25)) + push * Math.max(0, u * 2 - 1) ** 2)
  }
  const u = (phase - stance) / (1 - stance)
  const [from, to] = [planted(reach - travel, push), planted(reach, strike)]
  const carry = speed * duration * (1 - stance) * u * (1 - u) * (0.45 * (1 - u) - 0.4 * u)
  return {
    y: lerp(from.y, to.y, u) + lift * Math.sin(Math.PI * u ** 0.8),
    z: lerp(from.z, to.z, smoothstep(u, 0, 1)) - carry,
    pitch: lerp(push, strike, smoothstep(u, 0.1, 0.95)) + lift * 1.5 * Math.sin(Math.PI * u),
    toes: from.toes * (1 - smoothstep(u, 0, 0.4)),
  }
}

/** Bends the legs so that the feet are where they are told, and swings the tabard clear of the thighs. */
function addLegs(pose, feet, spread, wind = 0) {
  const swings = SIDES.map(([side, x], i) => {
    const { y, z, pitch, toes, yaw = 0 } = feet[i]
    const to = new Vector3(x * spread, y, z).sub(pose.place).applyQuaternion(pose.Hips.clone().invert())
    to.sub(offsetOf(`${side}Thigh`))
    const bend = Math.acos(clamp(to.length() / (2 * LIMB), 0, 0.999))
    const swing = -Math.asin(to.z / to.length()) - bend
    const thigh = (pose[`${side}Thigh`] = turn(swing, 0, Math.atan2(to.x, -to.y)))
    const shin = (pose[`${side}Shin`] = turn(2 * bend))
    pose[`${side}Foot`] = pose.Hips.clone().multiply(thigh).multiply(shin).invert().multiply(turn(pitch, yaw))
    pose[`${side}Toes`] = turn(toes)
    return swing
  })
  pose.TabardFront = turn(Math.min(...swings, 0) * 0.85)
  pose.TabardBack = turn(Math.max(...swings, 0) * 0.7 + wind)
  return pose
}

const hipsAt = (x, y, z) =>
  BONES.get('Hips')
    .place.clone()
    .add(new Vector3(x, y, z))

function gait(style) {
  const { duration, lean, drop, bob, low, swing, elbow, wind } = style
  const pose = (phase) => {
    // The left foot strikes at phase 0 in every gait, so that they blend.
    const [ahead, over] = [Math.cos(phase * TURN), Math.sin(phase * TURN)]
    const bounce = (lag) => Math.cos((phase - low - lag) * 2 * TURN)
    const body = {
      place: hipsAt(0.015 * over, -drop - bob * bounce(0), 0),
      Hips: turn(lean * 0.5, -0.12 * ahead, 0.035 * over),
      Spine: turn(lean * 0.4, 0.1 * ahead, -0.03 * over),
      Chest: turn(lean * 0.3 + 0.02 * bounce(0.05), swing * 0.3 * ahead, -0.015 * over),
      Neck: turn(-lean * 0.4, -swing * 0.15 * ahead),
      Head: turn(-lean * 0.5 - 0.015 * bounce(0.08), -swing * 0.12 * ahead),
      Plume: turn(wind * 0.6 - bob * 6 * bounce(0.12), 0.15 * over),
      LeftArm: turn(0.1 + swing * ahead, -0.1, 0.14),
      LeftForearm: turn(-elbow + 0.25 * Math.cos((phase - 0.06) * TURN)),
      RightArm: turn(0.1 - swing * 0.65 * ahead, -0.05, -0.16),
      RightForearm: turn(-elbow - 0.15 * Math.cos((phase - 0.06) * TURN)),
      RightHand: turn(0.6),
    }
    const feet = [phase % 1, (phase + 0.5) % 1].map((own) => stride(own, style))
    return addLegs(body, feet, 0.09, wind * (1 + 0.3 * bounce(0.15)) + 0.03)
  }
  return { duration, rate: 30, pose }
}

const STANDING = [
  { ...planted(0.07), yaw: 0.15 },
  { ...planted(-0.06), yaw: -0.25 },
]

function standing(phase) {
  const [sway, breath] = [Math.sin(phase * TURN), Math.sin(phase * 2 * TURN)]
  return {
    place: hipsAt(0.015 * sway, -0.018 + 0.003 * breath, 0),
    Hips: turn(0, -0.08, 0.02 * sway),
    Spine: turn(0.01 * breath, 0.03, -0.02 * sway),
    Chest: turn(-0.025 * breath, 0.05 + 0.04 * sway, -0.01 * sway),
    Head: turn(0.02 * breath, 0.3 * Math.tanh(2 * sway)),
    Plume: turn(0.04 * breath, -0.1 * sway),
    LeftArm: turn(0.08 + 0.02 * breath, 0, 0.13 + 0.012 * breath),
    LeftForearm: turn(-0.3 - 0.03 * breath),
    RightArm: turn(0.1 + 0.02 * breath, -0.15, -0.15 - 0.012 * breath),
    RightForearm: turn(-0.35 - 0.03 * breath),
    RightHand: turn(0.75),
  }
}

/** Goes from standing through poses, each `[phase, changes]`, and back. */
function gesture(duration, ...poses) {
  const keys = [[0, {}], ...poses, [1, {}]].map(([phase, changes]) => [phase, { ...standing(0), ...changes }])
  const pose = (phase) => {
    const next = Math.max(
      1,
      keys.findIndex(([at]) => at >= phase),
    )
    const [[start, from], [end, to]] = [keys[next - 1], keys[next]]
    const share = smoothstep(phase, start, end)
    const between = Object.entries(from).map(([name, value]) => [
      name,
      value.clone()[name === 'place' ? 'lerp' : 'slerp'](to[name], share),
    ])
    return addLegs(Object.fromEntries(between), STANDING, 0.14)
  }
  return { duration, rate: 30, pose }
}

const raised = {
  place: hipsAt(-0.02, -0.04, -0.05),
  Hips: turn(-0.04, -0.3),
  Spine: turn(-0.08, -0.2),
  Chest: turn(-0.1, -0.25),
  Head: turn(0.1, 0.65),
  RightArm: turn(-2.3, -0.5, -0.2),
  RightForearm: turn(-1.1),
  RightHand: turn(0.3),
  LeftArm: turn(-0.7, 0.2, 0.35),
  LeftForearm: turn(-1),
}
const struck = {
  place: hipsAt(0.02, -0.12, 0.09),
  Hips: turn(0.15, 0.2),
  Spine: turn(0.15, 0.15),
  Chest: turn(0.12, 0.2),
  Head: turn(-0.25, -0.45),
  Plume: turn(0.5),
  RightArm: turn(-1, 0, -0.1),
  RightForearm: turn(-0.2),
  RightHand: turn(1.05),
  LeftArm: turn(0.6, 0, 0.4),
  LeftForearm: turn(-0.7),
}
const waving = (angle) => ({
  Chest: turn(0, 0.05, -0.06),
  Head: turn(-0.05, 0.05, -0.08),
  LeftArm: turn(-0.4, 0, 1.7),
  LeftForearm: turn(0, 0, angle),
})

/** Each clip's length, its keys per second, and its pose at a phase from 0 to 1. */
export const MOVES = {
  Idle: { duration: 4, rate: 10, pose: (phase) => addLegs(standing(phase), STANDING, 0.14) },
  Walk: gait({
    ...{ speed: 1.4, duration: 1, stance: 0.56, reach: 0.34, lift: 0.05, strike: -0.3, push: 0.75 },
    ...{ lean: 0.04, drop: 0.032, bob: 0.022, low: 0.02, swing: 0.4, elbow: 0.45, wind: 0.04 },
  }),
  Run: gait({
    ...{ speed: 4, duration: 0.7, stance: 0.29, reach: 0.3, lift: 0.28, strike: -0.1, push: 0.9 },
    ...{ lean: 0.24, drop: 0.05, bob: 0.035, low: 0.13, swing: 0.8, elbow: 1.35, wind: 0.4 },
  }),
  Attack: gesture(1, [0.33, raised], [0.5, struck], [0.62, struck]),
  Wave: gesture(2, ...[0.2, 0.35, 0.5, 0.65, 0.8].map((phase, i) => [phase, waving(i % 2 ? 0.6 : 1.4)])),
}
