import type { AnimationClip, Object3D } from 'three'
import type { AnimationOptions, AnimationState, Animator } from '../contracts/animation.js'
import { optionFault, readOptions } from './options.js'
import type { Playback } from './playback.js'
import type { Timeline } from './timeline.js'

/** What `animatorOf` gives. It checks what it is told, and passes it on. */
export class AnimatorHandle implements Animator {
  private readonly timeline: Timeline

  constructor(private readonly playback: Playback) {
    this.timeline = playback.timeline
  }

  get clips(): AnimationClip[] {
    return this.playback.shelf.clips
  }

  get clip(): string | undefined {
    return this.timeline.leader?.clip
  }

  get duration(): number {
    return this.timeline.leader?.duration ?? 0
  }

  get ended(): boolean {
    return this.timeline.leader?.ended ?? false
  }

  get time(): number {
    return this.timeline.leader?.time ?? 0
  }

  set time(time: number) {
    const { leader } = this.timeline
    if (!leader || !this.accepts('time', time)) return
    leader.seek(time)
    this.timeline.align(leader)
  }

  get speed(): number {
    return this.timeline.leader?.speed ?? 1
  }

  set speed(speed: number) {
    const { tracks } = this.timeline
    if (!Number.isFinite(speed) && !this.accepts('speed', speed)) return
    for (let i = 0; i < tracks.length; i++) {
      if (!tracks[i].current) continue
      if (tracks[i].ended) tracks[i].ended = tracks[i].time > 0 ? speed >= 0 : speed <= 0
      tracks[i].speed = speed
    }
  }

  play(animation: string | AnimationOptions, options?: AnimationOptions): void {
    const { leader } = this.timeline
    const { programme, report } = this.playback
    // Games ask for the same cycle on every tick.
    if (!options && animation === programme.options.clip && leader?.loop && leader.goal === 1) return
    programme.start({ ...readOptions(animation, report), ...readOptions(options, report) }, true)
  }

  stop(fade?: number): void {
    this.playback.programme.start(readOptions({ fade }, this.playback.report), true)
  }

  getWeight(clip: string): number {
    const { tracks } = this.timeline
    let weight = 0
    for (let i = 0; i < tracks.length; i++) if (tracks[i].clip === clip) weight += tracks[i].weight
    return weight
  }

  setWeight(clip: string, weight: number): void {
    if (!(weight >= 0 && weight < Infinity)) return void this.accepts('blend', { [clip]: weight })
    const { timeline } = this
    let at = timeline.tracks.length - 1
    while (at >= 0 && !(timeline.tracks[at].current && timeline.tracks[at].clip === clip)) at--
    const track = at >= 0 ? timeline.tracks[at] : this.playback.programme.join(clip)
    if (track.weight === weight && track.goal === weight) return
    track.goal = weight
    // In a tick, the frames that follow blend from the weight that it had.
    if (!this.playback.engine.loop.ticking) track.weightBefore = weight
    else if (Number.isNaN(track.weightSet)) track.weightSet = track.weight
    track.weight = weight
    timeline.version++
  }

  bone(name: string): Object3D | undefined {
    return this.playback.findPosed(name)
  }

  save(): AnimationState {
    return this.timeline.save()
  }

  restore(state: AnimationState): void {
    this.playback.programme.restore(state)
  }

  private accepts(option: keyof AnimationOptions, value: unknown): boolean {
    const fault = optionFault(option, value)
    if (fault) this.playback.report(fault)
    return !fault
  }
}
