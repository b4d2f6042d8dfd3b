import { MathUtils, Matrix4, Uniform, Vector2, Vector3, Vector4, type Camera } from 'three'
import { viewStart } from '../../scene/view-start.js'
import type { Distortion, Haze, ShockWave } from './distortion.js'
import { MAX_HAZES, MAX_WAVES } from './limits.js'

/** The radius of a blur of 1, as a share of the picture's height. */
const FULL_BLUR = 0.025
/** How far a strength of 1 moves the picture: as a share of a wave's thickness, and of a haze's radius. */
const WAVE_SHIFT = 0.16
const HAZE_SHIFT = 0.03
/** The share of a wave's life in which it gains its strength. */
const WAVE_ATTACK = 0.05
/** What the camera passes through fades over this many metres, where it would grow without bound and then vanish. */
const NEAR_FADE = 0.4
/** A haze whose radius is less than this share of the picture's height moves nothing by a visible amount. */
const SMALLEST_HAZE = 0.004

const view = new Vector3()
const clip = new Vector4()
const toView = new Matrix4()
const vectors = (count: number): Vector4[] => Array.from({ length: count }, () => new Vector4())

/** The waves and hazes as one camera sees them, in the shader's uniforms. Each is a disc that faces the camera. */
export class Projection {
  readonly uniforms = {
    /** The centre's uv, the picture's height that a metre takes there, and the distance at which bending begins. */
    flWavePlace: new Uniform(vectors(MAX_WAVES)),
    /** The ring's radius, half its thickness, and its shift, in metres. */
    flWaveShape: new Uniform(vectors(MAX_WAVES)),
    flHazePlace: new Uniform(vectors(MAX_HAZES)),
    /** Half its width and height and its shift, in metres, and its phase. */
    flHazeShape: new Uniform(vectors(MAX_HAZES)),
    flWaves: new Uniform(0),
    flHazes: new Uniform(0),
    flBlur: new Uniform(0),
    flAspect: new Uniform(1),
    flResolution: new Uniform(new Vector2(1, 1)),
  }
  /** The least and greatest uv that a wave or a haze touches. */
  readonly bounds = new Vector4()
  private readonly place = new Vector4()
  private readonly hazeSizes = new Float64Array(MAX_HAZES)

  /** Whether any wave or haze is in view. */
  get bends(): boolean {
    return this.uniforms.flWaves.value + this.uniforms.flHazes.value > 0
  }

  update(distortion: Distortion | null, camera: Camera, time: number, blur: number): void {
    const { uniforms } = this
    const { elements } = camera.projectionMatrix
    uniforms.flWaves.value = uniforms.flHazes.value = 0
    uniforms.flAspect.value = elements[5] / elements[0]
    uniforms.flBlur.value = Math.max(blur, distortion?.blurAt(time) ?? 0) * FULL_BLUR
    this.bounds.set(1, 1, 0, 0)
    if (!distortion) return
    const { waves, hazes } = distortion
    for (let i = 0; i < waves.length; i++) this.addWave(waves[i], camera, time)
    for (let i = 0; i < hazes.items.length; i++) this.addHaze(hazes.items[i], camera, time)
  }

  private addWave(wave: ShockWave, camera: Camera, time: number): void {
    const { flWaves, flWavePlace, flWaveShape } = this.uniforms
    const age = (time - wave.start) / wave.duration
    if (!(age > 0 && age < 1)) return
    view.copy(wave.point).applyMatrix4(camera.matrixWorldInverse)
    const left = 1 - age
    const radius = wave.radius * (1 - left * left)
    const half = wave.thickness / 2
    const shift = wave.strength * wave.thickness * WAVE_SHIFT * left * Math.min(age / WAVE_ATTACK, 1) * nearFade(camera)
    if (!(shift > 0) || !this.cover(camera, radius + half, radius + half)) return
    // The ring stands for a sphere, which is in front of all that it has swallowed.
    flWavePlace.value[flWaves.value].copy(this.place).w -= radius + wave.thickness
    flWaveShape.value[flWaves.value++].set(radius, half, shift, 0)
  }

  private addHaze(haze: Haze, camera: Camera, time: number): void {
    const { flHazes, flHazePlace, flHazeShape } = this.uniforms
    const m = toView.multiplyMatrices(camera.matrixWorldInverse, haze.matrixWorld).elements
    view.setFromMatrixPosition(toView)
    const width = haze.radius * Math.sqrt(m[0] * m[0] + m[4] * m[4] + m[8] * m[8])
    const height = haze.radius * Math.sqrt(m[1] * m[1] + m[5] * m[5] + m[9] * m[9])
    const shift = haze.strength * Math.min(width, height) * HAZE_SHIFT * nearFade(camera)
    if (!(shift > 0) || !haze.shown || !this.cover(camera, width, height)) return
    const size = this.place.z * Math.min(width, height)
    const slot = size < SMALLEST_HAZE ? -1 : flHazes.value < MAX_HAZES ? flHazes.value++ : this.smallerThan(size)
    if (slot < 0) return
    this.hazeSizes[slot] = size
    flHazePlace.value[slot].copy(this.place)
    flHazeShape.value[slot].set(width, height, shift, (haze.phase + time * haze.speed) % (2 * Math.PI))
  }

  /** The slot of the haze that looks smallest, if it looks smaller than this. */
  private smallerThan(size: number): number {
    const { hazeSizes } = this
    let least = 0
    for (let i = 1; i < MAX_HAZES; i++) if (hazeSizes[i] < hazeSizes[least]) least = i
    return hazeSizes[least] < size ? least : -1
  }

  /** Puts the point in `view` into `place`, and returns whether a disc round it is in the picture. */
  private cover({ projectionMatrix }: Camera, width: number, height: number): boolean {
    const { bounds } = this
    clip.set(view.x, view.y, view.z, 1).applyMatrix4(projectionMatrix)
    const u = 0.5 + clip.x / clip.w / 2
    const v = 0.5 + clip.y / clip.w / 2
    const scale = projectionMatrix.elements[5] / clip.w / 2
    const du = (width * scale) / this.uniforms.flAspect.value
    const dv = height * scale
    if (!(u + du > 0 && u - du < 1 && v + dv > 0 && v - dv < 1)) return false
    this.place.set(u, v, scale, -view.z)
    bounds.x = Math.max(0, Math.min(bounds.x, u - du))
    bounds.y = Math.max(0, Math.min(bounds.y, v - dv))
    bounds.z = Math.min(1, Math.max(bounds.z, u + du))
    bounds.w = Math.min(1, Math.max(bounds.w, v + dv))
    return true
  }
}

/** 0 for a point in `view` that is behind the camera's view. */
function nearFade(camera: Camera): number {
  return MathUtils.smoothstep(-view.z - viewStart(camera), 0, NEAR_FADE)
}
