import type { EditSession, Tool } from '../../src/editing/session.js'
import { descriptionOf } from '../../src/level/descriptions/built-in.js'
import type { LevelNode } from '../../src/level/tree.js'

export interface Command {
  readonly label: string
  /** Such as "Mod+Shift+Z". The first is the one that is shown. */
  readonly keys: readonly string[]
  readonly run: () => void
}

/** What commands need of the editor, besides its session. */
export interface Controls {
  frame(): void
  rename(id: string): void
  save(): void
  toggleGameView(): void
  open(dialog: 'add' | 'help'): void
}

export type Commands = ReturnType<typeof commandsFor>

export const canHold = (session: EditSession, node: LevelNode | undefined): boolean =>
  !node || descriptionOf(node.type, session.components)?.children !== false

/** Moves the selection one place in the outline. */
function shift(session: EditSession, way: 'up' | 'down' | 'in' | 'out'): void {
  const nodes = session.outermost()
  if (nodes.length === 0) return
  const siblingsOf = (node: LevelNode): LevelNode[] => session.parentOf(node.id)?.children ?? session.state.tree.nodes
  const edge = way === 'down' ? nodes.at(-1)! : nodes[0]
  const [parent, siblings] = [session.parentOf(edge.id), siblingsOf(edge)]
  const at = siblings.indexOf(edge)
  const ids = nodes.map(({ id }) => id)
  if (way === 'up' && at > 0) session.reparent(ids, { parent: parent?.id, before: siblings[at - 1].id })
  if (way === 'down' && siblings[at + 1]) session.reparent(ids, { parent: parent?.id, before: siblings[at + 2]?.id })
  if (way === 'in' && at > 0) session.reparent(ids, { parent: siblings[at - 1].id })
  if (way === 'out' && parent) {
    const uncles = siblingsOf(parent)
    session.reparent(ids, { parent: session.parentOf(parent.id)?.id, before: uncles[uncles.indexOf(parent) + 1]?.id })
  }
}

function remove(session: EditSession): void {
  const { tool, navSelection } = session.state
  if (tool === 'nav' && navSelection) session.nav.removeNodes(navSelection.graph, navSelection.nodes)
  // The nav tool selects the graph that it makes, and one press too many would take that with its agents.
  else if (tool === 'nav' && session.outermost().some(({ type }) => type === 'NavGraph'))
    session.tell('info', 'No node is selected. To delete the whole graph, leave the nav tool first.')
  else session.remove()
}

function deselect(session: EditSession): void {
  const { tool, navSelection } = session.state
  if (tool === 'nav' && navSelection) session.nav.select(navSelection.graph, [])
  else session.select([])
}

/** The session keeps a copy too, for a page that may not write to the clipboard. */
const share = (text: string): void => void (text && navigator.clipboard?.writeText(text).catch(() => {}))

/** Pastes beside the selection. Without `text`, it is what was last copied here. */
export function paste(session: EditSession, text?: string): void {
  const active = session.state.selection.at(-1)
  session.paste(text, { parent: active && session.parentOf(active)?.id })
}

export function commandsFor(session: EditSession, controls: Controls) {
  const command = (label: string, keys: string, run: () => void): Command => ({ label, keys: keys.split(' '), run })
  const tool = (label: string, key: string, name: Tool): Command =>
    command(label, key, () => session.setTools({ tool: name }))
  const active = (): string | undefined => session.state.selection.at(-1)
  return {
    move: tool('Move', 'W', 'move'),
    rotate: tool('Rotate', 'E', 'rotate'),
    scale: tool('Scale', 'R', 'scale'),
    nav: tool('Navigation nodes', 'N', 'nav'),
    space: command('World or local axes', 'X', () =>
      session.setTools({ space: session.state.space === 'world' ? 'local' : 'world' }),
    ),
    snap: command('Snapping', 'M', () => {
      const { snapping } = session.state
      session.setTools({ snapping: { ...snapping, on: !snapping.on } })
    }),
    frame: command('Frame', 'F', () => controls.frame()),
    gameView: command('Game view', 'G', () => controls.toggleGameView()),
    play: command('Play or stop', 'Mod+P', () => {
      if (session.state.status === 'ready' || session.state.playing)
        session.setTools({ playing: !session.state.playing })
    }),
    add: command('Add', 'Shift+A', () => controls.open('add')),
    undo: command('Undo', 'Mod+Z', () => session.undo()),
    redo: command('Redo', 'Mod+Shift+Z Mod+Y', () => session.redo()),
    cut: command('Cut', 'Mod+X', () => share(session.cut())),
    copy: command('Copy', 'Mod+C', () => share(session.copy())),
    paste: command('Paste', 'Mod+V', () => paste(session)),
    duplicate: command('Duplicate', 'Mod+D', () => session.duplicate()),
    remove: command('Delete', 'Delete Backspace', () => remove(session)),
    rename: command('Rename', 'F2', () => void (active() && controls.rename(active()!))),
    all: command('Select all', 'Mod+A', () => session.select(session.state.tree.nodes.map(({ id }) => id))),
    none: command('Select nothing', 'Esc', () => deselect(session)),
    up: command('Move up', 'Alt+Up', () => shift(session, 'up')),
    down: command('Move down', 'Alt+Down', () => shift(session, 'down')),
    in: command('Move into the one above', 'Alt+Right', () => shift(session, 'in')),
    out: command('Move out of its parent', 'Alt+Left', () => shift(session, 'out')),
    save: command('Save', 'Mod+S', () => controls.save()),
    help: command('Shortcuts', '?', () => controls.open('help')),
  }
}
