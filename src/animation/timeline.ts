import type { AnimationOptions, AnimationState, ClipEvent } from '../contracts/animation.js'
import { FADE, weightsOf } from './options.js'
import { ROUNDING, Track } from './track.js'

/** An event is told at most this often in a tick, however short its clip. */
const MOST_LAPS = 16

export interface TimelineListener {
  event(name: string, clip: string): void
  end(clip: string): void
}

/** The times and weights of what one actor plays. It knows nothing of bones, and moves only in ticks. */
export class Timeline {
  tracks: Track[] = []
  /** Rises whenever the pose at a tick has changed. */
  version = 0
  /** Whether the latest tick changed the pose, so that frames after it differ from each other. */
  moving = false
  private fade = 0
  private events: readonly ClipEvent[] = []

  /** The current track with the most weight, once the fade is over. */
  get leader(): Track | undefined {
    let leader: Track | undefined
    for (let i = 0; i < this.tracks.length; i++) {
      const track = this.tracks[i]
      if (track.current && (!leader || track.goal > leader.goal)) leader = track
    }
    return leader
  }

  /** With `again`, a clip that has ended starts over. */
  play(options: AnimationOptions, again: boolean): void {
    const { loop = true, speed = 1, fade = FADE, time, sync = !!options.blend, events = [] } = options
    const weights = weightsOf(options)
    const outgoing = this.leader
    const was = this.tracks.filter((track) => track.current)
    const goals = was.map((track) => track.goal)
    for (const track of was) Object.assign(track, { current: false, goal: 0 })
    for (const [clip, goal] of weights) {
      // A cycle that is still fading out is taken up where it is. Anything else fades out beneath its own new start.
      let track = this.tracks.findLast(
        (each) => each.clip === clip && (was.includes(each) ? !(again && each.ended) : loop && each.loop),
      )
      if (!track) this.tracks.push((track = new Track(clip)))
      const synced = typeof sync === 'boolean' ? sync : sync.includes(clip)
      if (loop || speed * track.speed < 0) track.ended = false
      Object.assign(track, { current: true, goal, loop, speed, synced })
      if (time !== undefined) track.seek(time)
    }
    if (sync === true && !options.blend && outgoing?.loop && time === undefined) outgoing.synced = true
    const same = was.length === weights.length && was.every((track, i) => track.current && track.goal === goals[i])
    if (!same) this.fade = fade
    if (this.fade === 0) this.finishFade()
    this.events = events.toSorted((a, b) => a.time - b.time)
    this.version++
  }

  /** Makes every weight what it was fading to. */
  finishFade(): void {
    this.fade = 0
    this.tracks = this.tracks.filter((track) => track.current)
    for (const track of this.tracks) track.weight = track.weightBefore = track.goal
    this.version++
  }

  /** Puts the synced tracks in the phase of one of them: by default, the one that shows most. */
  align(to?: Track): void {
    const synced = this.tracks.filter((track) => track.synced && track.duration > 0)
    to ??= synced.toSorted((a, b) => b.weight - a.weight)[0]
    for (const track of to?.synced && to.duration > 0 ? synced : []) {
      const time = (to.time / to.duration) * track.duration
      if (Math.abs(time - track.time) > ROUNDING) Object.assign(track, { time, moved: 0, started: to.started })
    }
    this.version++
  }

  /** Passes one tick. Returns whether a track has faded away. */
  advance(clock: { readonly step: number }): boolean {
    const { tracks } = this
    const { step } = clock
    const share = this.fade > step + ROUNDING ? step / this.fade : 1
    this.fade = share < 1 ? this.fade - step : 0
    let speeds = 0
    let durations = 0
    let faded = false
    let moving = false
    for (let i = 0; i < tracks.length; i++) {
      const track = tracks[i]
      track.weightBefore = Number.isNaN(track.weightSet) ? track.weight : track.weightSet
      track.weightSet = NaN
      track.weight = share < 1 ? track.weight + (track.goal - track.weight) * share : track.goal
      faded ||= !track.current && track.weight === 0 && track.weightBefore === 0
      if (!track.synced || !track.source) continue
      // With no weight at all, they still keep time.
      speeds += (track.weight + Number.EPSILON) * track.speed
      durations += (track.weight + Number.EPSILON) * track.duration
    }
    for (let i = 0; i < tracks.length; i++) {
      const track = tracks[i]
      const speed = track.synced && track.duration > 0 ? (speeds / durations) * track.duration : track.speed
      track.moved = track.ended || !track.source ? 0 : speed * step
      track.advance()
      moving ||= (track.moved !== 0 && track.duration > 0) || track.weight !== track.weightBefore
    }
    if (moving || this.moving) this.version++
    this.moving = moving
    if (faded) this.tracks = tracks.filter((track) => track.current || track.weight + track.weightBefore > 0)
    return faded
  }

  /** Tells what the latest tick reached. Only the leader speaks, so a blend of two gaits has one set of footfalls. */
  announce(listener: TimelineListener): void {
    const { leader, events } = this
    if (!leader || (leader.moved === 0 && !leader.setOut)) return
    const { clip, duration, ended, moved, timeBefore, setOut } = leader
    // Going backwards is going forwards through the clip's mirror image.
    const backwards = moved < 0
    const from = (backwards ? duration - timeBefore : timeBefore) + (setOut ? -ROUNDING : ROUNDING)
    const to = (backwards ? duration - timeBefore : timeBefore) + Math.abs(moved) + ROUNDING
    const laps = leader.loop && duration > 0 ? Math.min(Math.floor(to / duration), MOST_LAPS) : 0
    for (let lap = 0; lap <= laps; lap++) {
      for (let i = 0; i < events.length; i++) {
        const event = events[backwards ? events.length - 1 - i : i]
        if ((event.clip ?? clip) !== clip || event.time > duration + ROUNDING) continue
        const time = lap * duration + (backwards ? duration - event.time : event.time)
        if (time > from && time <= to) listener.event(event.name, clip)
      }
    }
    if (ended && leader.current) listener.end(clip)
  }

  save(): AnimationState {
    const events = this.events.map((event) => ({ ...event }))
    return { tracks: this.tracks.map((track) => track.save()), fade: this.fade, events }
  }

  restore({ tracks, fade, events }: AnimationState): void {
    this.tracks = tracks.map((state) => new Track(state.clip).restore(state))
    this.fade = fade
    this.events = events.map((event) => ({ ...event }))
    this.version++
  }
}
