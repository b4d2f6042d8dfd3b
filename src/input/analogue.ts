/** A stick nearer its centre than this is at rest. As a share of its travel. */
const DEAD_ZONE = 0.18
/** A stick this far out is all the way out: few reach 1 in every direction. */
const FULL = 0.95
/** A level must rise above the first to begin a press, and fall below the second to end it, so jitter is one press. */
const PRESS = 0.12
const RELEASE = 0.05
/** Levels are rounded to this many steps, so that a steady thumb posts nothing. */
const STEPS = 128

/** What to multiply both axes by. The dead zone is round, so the direction is kept, and speed rises from 0 at its edge. */
export function stickGain(x: number, y: number): number {
  const length = Math.sqrt(x * x + y * y)
  return length > DEAD_ZONE ? Math.min(1, (length - DEAD_ZONE) / (FULL - DEAD_ZONE)) / length : 0
}

/** The level to report for a raw one, given the level that was reported last. */
export function steady(raw: number, last: number): number {
  return raw > (last > 0 ? RELEASE : PRESS) ? Math.round(Math.min(raw, 1) * STEPS) / STEPS : 0
}
