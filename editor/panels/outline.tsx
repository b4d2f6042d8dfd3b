import { EyeClosedIcon, PlusIcon } from '@radix-ui/react-icons'
import { useCallback, useMemo, useState, type KeyboardEvent, type ReactElement, type Ref } from 'react'
import { allOf } from '../../src/editing/names.js'
import type { Destination, EditSession } from '../../src/editing/session.js'
import type { LevelNode } from '../../src/level/tree.js'
import { Button, ContextMenu, SearchBox, Toolbar, Tree } from '../ui/index.js'
import type { MenuItem, TreeDrop, TreeHandle, TreeLabel } from '../ui/index.js'
import { canHold, type Command, type Commands } from './commands.js'
import { iconOf } from './icons.js'
import { titleOf } from './titles.js'
import { useEditState } from './use-edit-state.js'
import { keysOf } from './use-shortcuts.js'

interface OutlineProps {
  session: EditSession
  commands: Commands
  onAddInside: () => void
  ref?: Ref<TreeHandle<string>>
}

/** These only wrap a level, so their content is what the outline should show. */
const WRAPPERS = ['Physics', 'Lightmap', 'NavMesh', 'NavGraph']

const idOf = ({ id }: LevelNode): string => id
const childrenOf = ({ children }: LevelNode): LevelNode[] => children
const defaultOpen = ({ type }: LevelNode): boolean => WRAPPERS.includes(type)

function labelOf(node: LevelNode): TreeLabel {
  const text = titleOf(node)
  const { name, visible } = node.props
  return {
    text,
    name: typeof name === 'string' ? name : '',
    icon: iconOf(node),
    dim: visible === false,
    detail: visible === false ? <EyeClosedIcon /> : text !== node.type && node.type,
  }
}

/** Every word must be in a node's title, component, tags or file. */
function matcher(search: string): ((node: LevelNode) => boolean) | undefined {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean)
  if (words.length === 0) return undefined
  return (node) => {
    const { tags, model, src } = node.props
    const text = [titleOf(node), node.type, tags, model, src].join(' ').toLowerCase()
    return words.every((word) => text.includes(word))
  }
}

function destinationOf(session: EditSession, { target, where }: TreeDrop<string>): Destination {
  if (target === null || where === 'inside') return { parent: target ?? undefined }
  const parent = session.parentOf(target)
  const siblings = parent?.children ?? session.state.tree.nodes
  const before = where === 'before' ? target : siblings[siblings.findIndex(({ id }) => id === target) + 1]?.id
  return { parent: parent?.id, before }
}

const itemOf = ({ label, keys, run }: Command): MenuItem => ({ label, shortcut: keys[0], onSelect: run })

export function Outline({ session, commands, onAddInside, ref }: OutlineProps): ReactElement {
  const tree = useEditState(session, 'tree')
  const selection = useEditState(session, 'selection')
  const [search, setSearch] = useState('')
  const [menuAt, setMenuAt] = useState<{ x: number; y: number }>()
  const filter = useMemo(() => matcher(search), [search])
  const parentOf = useCallback((id: string) => session.parentOf(id)?.id, [session])
  const { frame, rename, cut, copy, paste, duplicate, remove, up, down, out } = commands
  const disabled = !canHold(session, session.node(selection.at(-1)))
  const items: MenuItem[] = [
    { label: 'Add inside…', onSelect: onAddInside, disabled },
    ...[frame, rename].map(itemOf),
    'divider',
    ...[cut, copy, paste, duplicate, remove].map(itemOf),
    'divider',
    ...[up, down, commands.in, out].map(itemOf),
  ]
  // During a search, "all" must not take in what cannot be seen.
  const selectMatches = (event: KeyboardEvent): void => {
    if (!filter || keysOf(event.nativeEvent) !== commands.all.keys[0]) return
    event.preventDefault()
    session.select(allOf(tree.nodes).filter(filter).map(idOf))
  }
  return (
    <>
      <Toolbar label="Outline">
        <SearchBox label="Search the level" value={search} onChange={setSearch} />
        <Button icon={<PlusIcon />} tooltip="Add to the level" shortcut="Shift+A" onClick={commands.add.run}>
          Add
        </Button>
      </Toolbar>
      <div className="fl-column" onKeyDown={selectMatches}>
        <Tree
          ref={ref}
          label="Outline"
          multiple
          roots={tree.nodes}
          {...{ idOf, childrenOf, labelOf, defaultOpen, parentOf, filter, selection }}
          empty={filter ? 'Nothing matches.' : 'The level is empty.'}
          onSelect={(ids) => session.select(ids)}
          onActivate={frame.run}
          onRename={(id, name) => session.setProps(id, { name: name.trim() || undefined })}
          onMove={(ids, drop) => session.reparent(ids, destinationOf(session, drop)) && session.select(ids)}
          canDrop={(_, { target, where }) => where !== 'inside' || canHold(session, session.node(target ?? undefined))}
          onContextMenu={(_, at) => setMenuAt(at)}
        />
      </div>
      {menuAt && <ContextMenu label="Edit" items={items} at={menuAt} onClose={() => setMenuAt(undefined)} />}
    </>
  )
}
