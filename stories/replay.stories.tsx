import type { Meta, StoryObj } from '@storybook/react-vite'
import { Actor, Anchor, Crosshair, Game, Hud, useEngine, useFpsControls, useTask } from 'footlight'
import type { Recorder, Replay } from 'footlight/core'
import { Physics, useGrab } from 'footlight/physics'
import { useState, type CSSProperties, type ReactElement } from 'react'
import { Backdrop, KeyLight, STONE } from './set/backdrop.js'
import { slider } from './set/controls.js'

interface Args {
  rows: number
  timeScale: number
}

const BLOCK = 0.55
const COLORS = ['#d9a05b', '#c4623f', '#5f9ea8']
const ROW: CSSProperties = { display: 'flex', gap: 10, alignItems: 'center', pointerEvents: 'auto' }

function Player(): null {
  useFpsControls({ position: [0.8, 0, 4.4], yaw: 0.16, pitch: -0.15 })
  useGrab()
  return null
}

function Pyramid({ rows }: { rows: number }): ReactElement[] {
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: rows - row }, (__, i) => (
      <Actor
        key={`${row} ${i}`}
        shape="box"
        size={[BLOCK, BLOCK, BLOCK]}
        body="box"
        position={[(i - (rows - row - 1) / 2) * BLOCK * 1.1, (row + 0.5) * BLOCK, 0]}
        material={{ ...STONE.dressed, color: COLORS[(i + row * 2) % COLORS.length] }}
      />
    )),
  ).flat()
}

/** Its buttons are plain DOM: a `<Button>` is part of the game, and a playback would ignore it. */
function Deck(): ReactElement {
  const engine = useEngine()
  const [recorder, setRecorder] = useState<Recorder>()
  const [replay, setReplay] = useState<Replay>()
  const [tick, setTick] = useState(0)
  const [paused, setPaused] = useState(false)
  const pause = (now: boolean): void => {
    if (now) engine.pause()
    else engine.resume()
    setPaused(now)
  }
  useTask({
    name: 'scrubber',
    update: () => {
      if (replay) setTick(engine.tick)
      if (replay && !paused && engine.tick >= replay.end) pause(true)
    },
  })
  const record = async (): Promise<void> => {
    replay?.stop()
    setReplay(undefined)
    pause(false)
    setRecorder(await engine.record())
  }
  const playBack = async (): Promise<void> => {
    setRecorder(undefined)
    setReplay(await engine.replay(recorder?.stop()))
  }
  const toggle = async (): Promise<void> => {
    if (replay && !replay.playing) await replay.seek(replay.start)
    pause(!paused)
  }
  const scrub = (to: number): void => {
    pause(true)
    void replay?.seek(to)
  }
  return (
    <Anchor at="top">
      <div style={ROW}>
        <button className="fl-button" onClick={() => void (recorder ? playBack() : record())}>
          {recorder ? 'Stop and play back' : 'Record'}
        </button>
        <button className="fl-button" disabled={!replay} onClick={() => void toggle()}>
          {replay && !paused ? 'Pause' : 'Play'}
        </button>
        <input
          type="range"
          aria-label="Tick"
          disabled={!replay}
          min={replay?.start ?? 0}
          max={replay?.end ?? 1}
          value={replay ? tick : 0}
          onChange={(event) => scrub(event.target.valueAsNumber)}
        />
        {replay?.divergence && <span role="alert">Diverged at tick {replay.divergence.tick}</span>}
      </div>
    </Anchor>
  )
}

function Court({ rows, timeScale }: Args): ReactElement {
  return (
    <Game key={rows} camera={{ fov: 55 }} timeScale={timeScale}>
      <Backdrop />
      <KeyLight />
      <Physics>
        <Actor static shape="box" size={[48, 1, 48]} position={[0, -0.5, 0]} body="box" visible={false} />
        <Actor static shape="box" size={[32, 8, 0.5]} position={[0, 4, -4]} body="box" visible={false} />
        <Pyramid rows={rows} />
        <Player />
      </Physics>
      <Hud>
        <Crosshair />
        <Deck />
      </Hud>
    </Game>
  )
}

/** `engine.record()` keeps a save and all input. `engine.replay(data)` plays it back, and its handle seeks. */
const meta = {
  title: 'Samples/Replay',
  component: Court,
  parameters: {
    footlight: {
      keys: 'Record · Click to look · WASD walks · Left button pushes · E picks up · Esc frees the pointer',
    },
  },
  args: { rows: 4, timeScale: 1 },
  argTypes: {
    rows: { description: 'The height of the pyramid, in blocks.', ...slider(2, 8, 1) },
    timeScale: { description: 'Game seconds per real second. A playback is the same at any.', ...slider(0.1, 4, 0.1) },
  },
} satisfies Meta<typeof Court>

export default meta

/** Record, knock the blocks down, and then scrub through their fall. */
export const RecordAndScrub: StoryObj<typeof meta> = {}
