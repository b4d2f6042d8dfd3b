import { Button, PauseMenu, useEngine, useSaveSlots } from 'footlight'
import { useState, type ReactElement } from 'react'
import { objectiveOf, useProgress } from '../progress.js'
import { CHECKPOINT, useCheckpoints } from './use-checkpoints.js'

export interface MenusProps {
  /** Whether it begins at the title menu. Default true. */
  title?: boolean
  /** Asks for a fresh game. */
  onQuit?: () => void
}

const clock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`

/** The title, pause, winning and losing screens. Each holds the game still. Which is open is no part of a save. */
export function Menus({ title = true, onQuit }: MenusProps): ReactElement {
  const engine = useEngine()
  const [progress] = useProgress()
  const saves = useSaveSlots('footlight-heist')
  const [open, setOpen] = useState<'title' | 'pause' | null>(title ? 'title' : null)
  useCheckpoints(saves)

  const load = async (name: string): Promise<void> => {
    if (await saves.load(name)) setOpen(null)
  }
  const slots = (
    <>
      {saves.slots.map(({ name, label }) => (
        <Button key={name} onClick={() => void load(name)}>
          Load {name.toLowerCase()}: {label}
        </Button>
      ))}
      {saves.error && <p role="alert">{saves.error.message}</p>}
    </>
  )
  const quit = <Button onClick={onQuit}>Quit to title</Button>

  if (progress.outcome === 'won')
    return (
      <PauseMenu key="won" open title="The seal is yours" resumeLabel="Play again" onOpenChange={onQuit}>
        <p>
          Out in {clock(engine.time)}. {progress.alarms === 0 ? 'Never chased.' : `Alarms raised: ${progress.alarms}.`}
        </p>
      </PauseMenu>
    )
  if (progress.outcome === 'caught')
    return (
      <PauseMenu key="caught" open title="Caught" resumeLabel="Try again" onOpenChange={() => void load(CHECKPOINT)}>
        {slots}
        {quit}
      </PauseMenu>
    )
  if (open === 'title')
    return (
      <PauseMenu key="title" open title="The Keep’s Seal" resumeLabel="New game" onOpenChange={() => setOpen(null)}>
        {slots}
        <p style={{ maxWidth: 320 }}>
          Steal the seal from the vault, and get back to the gate. Guards see far in the light and little in the dark.
          They hear running feet, and go to look at a thrown crate.
        </p>
        <p style={{ maxWidth: 320 }}>WASD walks · C crouches · Shift sprints · E uses · Click throws · Esc pauses</p>
      </PauseMenu>
    )
  return (
    <PauseMenu open={open === 'pause'} onOpenChange={(opened) => setOpen(opened ? 'pause' : null)}>
      {['Slot 1', 'Slot 2'].map((name) => (
        <Button key={name} onClick={() => void saves.save(name, objectiveOf(progress))}>
          Save in {name.toLowerCase()}
        </Button>
      ))}
      {slots}
      {quit}
    </PauseMenu>
  )
}
