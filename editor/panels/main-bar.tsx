import {
  ChevronDownIcon,
  CodeIcon,
  CubeIcon,
  EyeOpenIcon,
  GlobeIcon,
  LayersIcon,
  PlayIcon,
  QuestionMarkCircledIcon,
  ReloadIcon,
  ResetIcon,
  ShadowIcon,
  Share1Icon,
  SizeIcon,
  StopIcon,
} from '@radix-ui/react-icons'
import type { Dispatch, ReactElement, ReactNode, SetStateAction } from 'react'
import { OVERLAY_KINDS, type OverlayKind } from '../../src/diagnostics/overlays/overlays.js'
import type { EditSession } from '../../src/editing/session.js'
import { DEGREE } from '../../src/level/xml/values.js'
import { Button, Divider, IconButton, Menu, Toolbar, type MenuItem } from '../ui/index.js'
import type { Command, Commands } from './commands.js'
import { labelOf, shownNumber } from './fields/values.js'
import { MagnetIcon, MoveIcon } from './icons.js'
import { useEditState } from './use-edit-state.js'

interface MainBarProps {
  session: EditSession
  commands: Commands
  gameView: boolean
  overlays: readonly OverlayKind[]
  onOverlays: Dispatch<SetStateAction<readonly OverlayKind[]>>
  onExport: () => void
}

const TOOLS = { move: <MoveIcon />, rotate: <ReloadIcon />, scale: <SizeIcon />, nav: <Share1Icon /> }
const STEPS = {
  move: { steps: [0.05, 0.1, 0.25, 0.5, 1], show: (step: number) => `${step} m` },
  rotate: {
    steps: [1, 5, 15, 45, 90].map((step) => step * DEGREE),
    show: (step: number) => `${shownNumber(step / DEGREE)}°`,
  },
  scale: { steps: [0.01, 0.05, 0.1, 0.25, 0.5], show: (step: number) => `× ${step}` },
}

/** The step of the current tool. */
function SnapMenu({ session }: { session: EditSession }): ReactElement {
  const snapping = useEditState(session, 'snapping')
  const tool = useEditState(session, 'tool')
  const kind = tool === 'nav' ? 'move' : tool
  const { steps, show } = STEPS[kind]
  const items = steps.map((step): MenuItem => ({
    label: show(step),
    checked: Math.abs(step - snapping[kind]) < 1e-9,
    onSelect: () => session.setTools({ snapping: { ...snapping, on: true, [kind]: step } }),
  }))
  return (
    <Menu
      label="Snapping step"
      className={`fl-step ${snapping.on ? '' : 'fl-dim'}`}
      items={[{ heading: `${labelOf(kind)} by` }, ...items]}
    >
      {show(snapping[kind])}
      <ChevronDownIcon />
    </Menu>
  )
}

const buttonOf = ({ label, keys, run }: Command, icon: ReactNode) => ({ label, icon, shortcut: keys[0], onClick: run })

export function MainBar({ session, commands, gameView, overlays, onOverlays, onExport }: MainBarProps): ReactElement {
  const [tool, space, snapping] = [
    useEditState(session, 'tool'),
    useEditState(session, 'space'),
    useEditState(session, 'snapping'),
  ]
  const [undoLabel, redoLabel] = [useEditState(session, 'undoLabel'), useEditState(session, 'redoLabel')]
  const [playing, dirty, saving] = [
    useEditState(session, 'playing'),
    useEditState(session, 'dirty'),
    useEditState(session, 'saving'),
  ]
  const isBaking = !!useEditState(session, 'baking')
  const isReady = useEditState(session, 'status') === 'ready'
  const idle = playing || !isReady
  const overlayItems = OVERLAY_KINDS.map((kind): MenuItem => {
    const checked = overlays.includes(kind)
    const onSelect = (): void => onOverlays(checked ? overlays.filter((each) => each !== kind) : [...overlays, kind])
    return { label: labelOf(kind), checked, onSelect }
  })
  // Nothing else shows a navmesh.
  const showMesh = (done: boolean): void =>
    void (done && onOverlays((kinds) => [...new Set([...kinds, 'navigation' as const])]))
  const bakes: MenuItem[] = [
    { label: 'Bake the lightmap', onSelect: () => void session.bake('lightmap') },
    { label: 'Bake the navmesh', onSelect: () => void session.bake('navmesh').then(showMesh) },
  ]
  return (
    <Toolbar label="Editor" className="fl-main-bar">
      <div className="fl-side">
        <IconButton
          {...buttonOf(commands.undo, <ResetIcon />)}
          tooltip={`Undo: ${undoLabel}`}
          disabled={playing || !undoLabel}
        />
        <IconButton
          {...buttonOf(commands.redo, <ResetIcon className="fl-mirrored" />)}
          tooltip={`Redo: ${redoLabel}`}
          disabled={playing || !redoLabel}
        />
        <Divider />
        {(['move', 'rotate', 'scale', 'nav'] as const).map((name) => (
          <IconButton key={name} {...buttonOf(commands[name], TOOLS[name])} pressed={tool === name} disabled={idle} />
        ))}
        <Divider />
        <Button
          variant="ghost"
          className="fl-step"
          icon={space === 'world' ? <GlobeIcon /> : <CubeIcon />}
          tooltip={commands.space.label}
          shortcut={commands.space.keys[0]}
          onClick={commands.space.run}
        >
          {labelOf(space)}
        </Button>
        <Divider />
        <IconButton {...buttonOf(commands.snap, <MagnetIcon className="" />)} pressed={snapping.on} />
        <SnapMenu session={session} />
      </div>
      <Button
        className="fl-play"
        variant={playing ? 'danger' : 'plain'}
        icon={playing ? <StopIcon /> : <PlayIcon className="fl-good" />}
        tooltip={playing ? 'Return to the level as it was' : 'Play from here'}
        shortcut={commands.play.keys[0]}
        disabled={!isReady && !playing}
        onClick={commands.play.run}
      >
        {playing ? 'Stop' : 'Play'}
      </Button>
      <div className="fl-side">
        <IconButton
          {...buttonOf(commands.gameView, <EyeOpenIcon />)}
          tooltip="Game view: only what the game draws"
          pressed={gameView}
          disabled={idle}
        />
        <Menu label="Overlays" icon={<LayersIcon />} items={overlayItems} />
        <Divider />
        <Menu label="Bake" icon={<ShadowIcon />} items={bakes} disabled={idle || isBaking} />
        <Button
          variant="ghost"
          icon={<CodeIcon />}
          tooltip="The level as a React component"
          disabled={idle}
          onClick={onExport}
        >
          Export JSX
        </Button>
        <Button
          variant={dirty ? 'primary' : 'plain'}
          tooltip={dirty ? 'There are unsaved edits' : 'Save'}
          shortcut={commands.save.keys[0]}
          disabled={!isReady || saving}
          onClick={commands.save.run}
        >
          Save
        </Button>
        <IconButton {...buttonOf(commands.help, <QuestionMarkCircledIcon />)} />
      </div>
    </Toolbar>
  )
}
