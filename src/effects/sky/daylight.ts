import { Color, MathUtils, Matrix3, Uniform, Vector3 } from 'three'

/** The hour of each preset. At `night` the moon is where the sun is in the late afternoon. */
export const PRESETS = { day: 10, dusk: 17.55, night: 4.5 } as const
export type SkyPreset = keyof typeof PRESETS

/** How far the noon sun leans from overhead, in radians. */
const LEAN = 0.6
/** How far right of -Z the sun sets, in radians, which keeps it in a default camera's view but off its centre. */
const SUNSET_BEARING = 0.36
/** The sine of the sun's elevation at which the moon takes over as the light. */
const MOONRISE = -0.1
/** The share of direct light that full cover takes away. */
const OVERCAST_LOSS = 0.85
/** The value that tone mapping takes to about a half. */
const HDR_MIDDLE = 0.6
/** The luminance of an image's horizon from which it counts as day. */
const DAYLIT_HORIZON = 0.25

const COLORS = ['zenith', 'middle', 'horizon', 'glow', 'light', 'cloudLit', 'cloudShade'] as const
type Key = readonly [height: number, lux: number, fill: number, colors: readonly number[]]

/** By the sine of the sun's elevation. Colours are as the screen shows them, in the order of `COLORS`. */
const KEYS: readonly Key[] = [
  [-0.3, 0.7, 4, [0x040816, 0x09132b, 0x18264a, 0x18264a, 0x9db8ff, 0x56668f, 0x0c1226]],
  [MOONRISE, 0.001, 3, [0x0c1638, 0x222c5c, 0x4a4470, 0xb85a4a, 0xb09ad0, 0x6e4662, 0x1c1e3c]],
  [0, 0.9, 1.2, [0x1a2c62, 0x4c5490, 0xa87890, 0xff8438, 0xff6a30, 0xff8660, 0x443a62]],
  [0.1, 3, 0.9, [0x24448a, 0x6478b0, 0xd8a09c, 0xffac54, 0xffa860, 0xffbc88, 0x62587e]],
  [0.28, 3, 0.8, [0x2a60b8, 0x6a9ed8, 0xc8d4e0, 0xffe4b8, 0xffe0b8, 0xfff2dc, 0x8c94b0]],
  [0.55, 3.2, 0.75, [0x2466cc, 0x5c9fe6, 0xbcd8f0, 0xdceaf4, 0xfff4e4, 0xffffff, 0x9aaac6]],
]

const color = new Color()

const luminance = ({ r, g, b }: Color): number => 0.2126 * r + 0.7152 * g + 0.0722 * b

function grey(target: Color, by: number, brightness: number): void {
  const level = luminance(target) * brightness
  target.lerp(color.setRGB(level * 0.94, level, level * 1.1), by)
}

/** Where the sun and moon are, and the colours that they give the air and the clouds. */
export class Daylight {
  /** Towards the sun. The moon is opposite. */
  readonly sun = new Vector3(0, 1, 0)
  /** Towards whichever of them gives the light. */
  readonly source = new Vector3(0, 1, 0)
  /** From the world's axes to those of the stars. */
  readonly heavens = new Matrix3()
  readonly zenith = new Color()
  readonly middle = new Color()
  readonly horizon = new Color()
  /** The horizon under the sun. */
  readonly glow = new Color()
  readonly light = new Color()
  readonly cloudLit = new Color()
  readonly cloudShade = new Color()
  lux = 0
  /** Multiplies the diffuse light of the sky, as eyes get used to the dark. */
  fill = 1
  readonly uniforms = {
    sun: new Uniform(this.sun),
    source: new Uniform(this.source),
    heavens: new Uniform(this.heavens),
    zenith: new Uniform(this.zenith),
    middle: new Uniform(this.middle),
    horizon: new Uniform(this.horizon),
    glow: new Uniform(this.glow),
    sunlight: new Uniform(this.light),
    cloudLit: new Uniform(this.cloudLit),
    cloudShade: new Uniform(this.cloudShade),
  }

  /** Puts the sun and the stars where they are at an hour. */
  place(hour: number, yaw: number): void {
    const spin = ((12 - hour) / 12) * Math.PI
    const sinBearing = Math.sin(yaw - SUNSET_BEARING)
    const cosBearing = Math.cos(yaw - SUNSET_BEARING)
    const m = this.heavens.elements
    // Each column is a row of the turn that spins about X, leans about Z and then takes its bearing about Y.
    for (let i = 0; i < 3; i++) {
      const x = i === 0 ? 1 : 0
      const y = i === 0 ? 0 : i === 1 ? Math.cos(spin) : -Math.sin(spin)
      const z = i === 0 ? 0 : i === 1 ? Math.sin(spin) : Math.cos(spin)
      const leant = x * Math.cos(LEAN) + y * Math.sin(LEAN)
      m[i] = leant * cosBearing + z * sinBearing
      m[3 + i] = y * Math.cos(LEAN) - x * Math.sin(LEAN)
      m[6 + i] = z * cosBearing - leant * sinBearing
    }
    this.sun.set(m[1], m[4], m[7])
  }

  /** Works out the colours from the sun's height and the cover of cloud. */
  paint(cover: number): void {
    const height = this.sun.y
    let next = 1
    while (next < KEYS.length - 1 && height > KEYS[next][0]) next++
    const low = KEYS[next - 1]
    const high = KEYS[next]
    const blend = MathUtils.clamp((height - low[0]) / (high[0] - low[0]), 0, 1)
    for (let i = 0; i < COLORS.length; i++) this[COLORS[i]].setHex(low[3][i]).lerp(color.setHex(high[3][i]), blend)
    const overcast = MathUtils.smoothstep(cover, 0.55, 1)
    this.lux = MathUtils.lerp(low[1], high[1], blend) * (1 - OVERCAST_LOSS * overcast)
    this.fill = MathUtils.lerp(low[2], high[2], blend)
    this.source.copy(this.sun).multiplyScalar(height < MOONRISE ? -1 : 1)
    this.glow.lerp(this.horizon, overcast * 0.7)
    grey(this.horizon, overcast * 0.85, 0.75)
    grey(this.glow, overcast * 0.7, 0.75)
    grey(this.middle, overcast * 0.85, 1)
    grey(this.cloudLit, overcast * 0.7, 0.6)
    grey(this.cloudShade, overcast * 0.7, 0.7)
  }

  /** Suits the colours to an image with that horizon, so that clouds over a dark one are dark. */
  match(seen: Color, hdr: boolean): void {
    const { horizon } = this
    const { r, g, b } = seen
    if (hdr) horizon.setRGB(r / (r + HDR_MIDDLE), g / (g + HDR_MIDDLE), b / (b + HDR_MIDDLE))
    else horizon.copy(seen)
    this.glow.copy(horizon)
    const level = Math.min(1, luminance(horizon) / DAYLIT_HORIZON)
    this.cloudLit.multiplyScalar(level).lerp(horizon, 0.3)
    this.cloudShade.multiplyScalar(level).lerp(color.copy(horizon).multiplyScalar(0.6), 0.6)
  }

  /** The colour of the horizon that way, as `skyHorizon` in the shaders has it. */
  horizonTowards({ x, z }: Vector3, target: Color): Color {
    const { sun } = this
    const facing = (x * sun.x + z * sun.z) / Math.max(Math.sqrt(x * x + z * z), 1e-4)
    return target.lerpColors(this.horizon, this.glow, (0.5 + 0.5 * facing) ** 4)
  }
}
