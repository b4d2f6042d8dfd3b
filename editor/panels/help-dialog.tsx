import type { ReactElement } from 'react'
import { Dialog, showShortcut } from '../ui/index.js'
import type { Commands } from './commands.js'

const GROUPS: Readonly<Record<string, readonly (keyof Commands)[]>> = {
  Tools: ['move', 'rotate', 'scale', 'nav', 'space', 'snap', 'frame', 'gameView', 'play'],
  Editing: ['add', 'undo', 'redo', 'cut', 'copy', 'paste', 'duplicate', 'remove', 'save'],
  Outline: ['all', 'none', 'rename', 'up', 'down', 'in', 'out'],
}

const BY_HAND: Readonly<Record<string, readonly (readonly [string, string])[]>> = {
  View: [
    ['Select', 'Click, or drag a box'],
    ['Add to the selection', 'Shift+click'],
    ['Orbit', 'Right button, or Alt+drag'],
    ['Pan', 'Middle button, or Ctrl+right button'],
    ['Zoom', 'Wheel'],
    ['Drag without snapping', 'Shift'],
    ['Cancel a drag', 'Esc'],
  ],
  Numbers: [
    ['Scrub', 'Drag sideways'],
    ['Step', 'Up, Down'],
    ['Ten times as far', 'Shift'],
    ['Scrub finely', 'Alt'],
  ],
}

export function HelpDialog({ commands, onClose }: { commands: Commands; onClose: () => void }): ReactElement {
  const rowOf = (name: keyof Commands): [string, string] => [
    commands[name].label,
    commands[name].keys.map(showShortcut).join(', '),
  ]
  const groups = [
    ...Object.entries(GROUPS).map(([title, names]) => [title, names.map(rowOf)] as const),
    ...Object.entries(BY_HAND),
  ]
  return (
    <Dialog title="Shortcuts" width={720} onClose={onClose}>
      <div className="fl-keys">
        {groups.map(([title, rows]) => (
          <section key={title}>
            <h3>{title}</h3>
            <dl>
              {rows.map(([label, keys]) => (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd>
                    <kbd>{keys}</kbd>
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  )
}
