import { useEffect, useReducer, type MouseEvent, type ReactElement } from 'react'

/** The part of the engine that the controls drive. */
export interface Clock {
  readonly disposed: boolean
  readonly paused: boolean
  readonly tick: number
  timeScale: number
  pause(): void
  resume(): void
  step(ticks: number): void
}

const TIME_SCALES = [0.1, 0.25, 0.5, 1, 2, 4]
/** Milliseconds between readings of the engine, which the game may also pause by itself. */
const REFRESH_INTERVAL = 250

// The game hears keys only while it has the focus.
const keepFocus = (event: MouseEvent): void => event.preventDefault()

function setTimeScale(engine: Clock, scale: number): void {
  engine.timeScale = scale
}

function stepOnce(engine: Clock): void {
  engine.pause()
  engine.step(1)
}

/** Pause, step and time scale for all the games of a story. */
export function TimeControls({ engines }: { engines: Clock[] }): ReactElement | null {
  const [, refresh] = useReducer((count: number) => count + 1, 0)
  useEffect(() => {
    const timer = setInterval(refresh, REFRESH_INTERVAL)
    return () => clearInterval(timer)
  }, [])

  const running = engines.filter((engine) => !engine.disposed)
  if (running.length === 0) return null
  const { paused, tick, timeScale } = running[0]
  const apply = (change: (engine: Clock) => void): void => {
    running.forEach(change)
    refresh()
  }

  return (
    <div className="story-time" role="group" aria-label="Game time">
      <button onMouseDown={keepFocus} onClick={() => apply((engine) => (paused ? engine.resume() : engine.pause()))}>
        {paused ? 'Resume' : 'Pause'}
      </button>
      <button onMouseDown={keepFocus} onClick={() => apply(stepOnce)}>
        Step
      </button>
      <select
        aria-label="Time scale"
        value={timeScale}
        onChange={({ target }) => apply((engine) => setTimeScale(engine, Number(target.value)))}
      >
        {[...new Set([...TIME_SCALES, timeScale])].map((scale) => (
          <option key={scale} value={scale}>
            {scale}×
          </option>
        ))}
      </select>
      <span>tick {tick}</span>
    </div>
  )
}
