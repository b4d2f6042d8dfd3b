import { ChevronDownIcon, ChevronRightIcon } from '@radix-ui/react-icons'
import { useVirtualizer } from '@tanstack/react-virtual'
import { useId, useImperativeHandle, useLayoutEffect, useMemo, useRef, useState } from 'react'
import type { KeyboardEvent, MouseEvent, ReactElement, ReactNode, Ref } from 'react'
import { RenameBox } from './rename-box.js'
import { listRows, type TreeId, type TreeLabel, type TreeRow, type TreeShape } from './tree-rows.js'
import { useTreeDrag, type TreeDragProps } from './use-tree-drag.js'

/** Pixels. */
const ROW_HEIGHT = 22
const INDENT = 13
/** Rows deeper than this are indented no further, so that their names stay in view. */
const MOST_INDENTS = 14
const PAGE_ROWS = 15

export interface TreeHandle<Id extends TreeId> {
  focus(): void
  /** Starts renaming a row, as F2 does. */
  rename(id: Id): void
}

/** Rows are listed again when `roots`, `idOf`, `childrenOf`, `filter` or `defaultOpen` changes, so keep those stable. */
export interface TreeProps<Item, Id extends TreeId> extends TreeShape<Item, Id>, TreeDragProps<Id> {
  label: string
  labelOf: (item: Item) => TreeLabel
  /** When the last of these changes, its row is scrolled to. */
  selection: readonly Id[]
  onSelect: (ids: Id[]) => void
  /** Lets Shift, Ctrl and Cmd select many. Default false. */
  multiple?: boolean
  /** Lets the tree open the branches that hide a newly selected row. */
  parentOf?: (id: Id) => Id | null | undefined
  /** Shows only the matches and their ancestors. */
  filter?: (item: Item) => boolean
  /** Whether a branch starts open. By default all do. */
  defaultOpen?: (item: Item, depth: number) => boolean
  /** A double click, or Enter. */
  onActivate?: (id: Id) => void
  onHover?: (id: Id | undefined) => void
  /** Lets F2 rename a row. */
  onRename?: (id: Id, name: string) => void
  /** A right click, after it has selected the row. */
  onContextMenu?: (id: Id, at: { x: number; y: number }) => void
  /** Shown when there are no rows. */
  empty?: ReactNode
  ref?: Ref<TreeHandle<Id>>
}

/** A tree that takes the spare height of a column, and draws only the rows in view. */
export function Tree<Item, Id extends TreeId>(props: TreeProps<Item, Id>): ReactElement {
  type Row = TreeRow<Item, Id>
  const { roots, idOf, childrenOf, filter, defaultOpen, selection, onSelect, multiple, parentOf } = props
  const prefix = useId()
  const box = useRef<HTMLDivElement>(null)
  const [opened, setOpened] = useState<ReadonlyMap<Id, boolean>>(new Map())
  const [renaming, setRenaming] = useState<Id>()
  const rows = useMemo(() => {
    const isOpen = (id: Id, item: Item, depth: number): boolean => opened.get(id) ?? defaultOpen?.(item, depth) ?? true
    return listRows({ roots, idOf, childrenOf }, isOpen, filter)
  }, [roots, idOf, childrenOf, filter, defaultOpen, opened])
  const selected = useMemo(() => new Set(selection), [selection])
  const dragProps = useTreeDrag<Item, Id>(props, selected)
  // oxlint-disable-next-line react/incompatible-library -- nothing that it returns is passed to a memoised component
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => box.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
    useFlushSync: false,
  })
  const indexOf = (id: Id | undefined): number => (id === undefined ? -1 : rows.findIndex((row) => row.id === id))

  const active = selection.at(-1)
  // A row that is moved into a closed branch must not vanish.
  const holder = active === undefined ? undefined : parentOf?.(active)
  const [revealed, setRevealed] = useState<{ active?: Id; holder?: Id | null }>({})
  if (revealed.active !== active || revealed.holder !== holder) {
    setRevealed({ active, holder })
    const next = new Map(opened)
    for (let up: Id | null | undefined = active; up != null; up = parentOf?.(up)) if (up !== active) next.set(up, true)
    setOpened(next)
  }
  const shown = useRef<{ active?: Id; filter?: unknown }>({})
  useLayoutEffect(() => {
    if (shown.current.active === active && shown.current.filter === !filter) return
    shown.current = { active, filter: !filter }
    const index = indexOf(active)
    if (index >= 0) list.scrollToIndex(index)
  })

  useImperativeHandle(props.ref, () => ({ focus: () => box.current?.focus(), rename: setRenaming }), [])

  const setOpen = ({ id }: Row, open: boolean): void => setOpened(new Map(opened).set(id, open))
  const choose = (index: number, { shiftKey }: { shiftKey: boolean }, toggle = false): void => {
    const { id } = rows[index]
    const from = multiple && shiftKey ? indexOf(selection[0]) : -1
    if (from >= 0) {
      const range = rows.slice(Math.min(from, index), Math.max(from, index) + 1).map((row) => row.id)
      onSelect(from > index ? range.toReversed() : range)
    } else if (toggle && selected.has(id)) onSelect(selection.filter((other) => other !== id))
    else onSelect(toggle && multiple ? [...selection, id] : [id])
  }

  const keyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey || rows.length === 0) return
    const { key } = event
    const at = indexOf(active)
    const row = rows[at] as Row | undefined
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE_ROWS, PageUp: -PAGE_ROWS, Home: -Infinity, End: Infinity }[
      key
    ]
    if (step) choose(Math.max(0, Math.min(rows.length - 1, at + step)), event)
    else if (!row) return
    else if (key === 'ArrowRight') {
      if (row.open) onSelect([rows[at + 1].id])
      else if (row.open === false) setOpen(row, true)
    } else if (key === 'ArrowLeft') {
      if (row.open && !filter) setOpen(row, false)
      else if (row.parent) onSelect([row.parent.id])
    } else if (key === 'F2' && props.onRename) setRenaming(row.id)
    else if (key === 'Enter' && props.onActivate) props.onActivate(row.id)
    else return
    event.preventDefault()
    event.stopPropagation()
  }

  const draw = (index: number): ReactElement => {
    const row = rows[index]
    const { id, open } = row
    const { text, icon, detail, dim, name = text } = props.labelOf(row.item)
    const fold = (event: MouseEvent): void => {
      if (open === undefined || filter) return
      event.stopPropagation()
      if (event.type === 'click') setOpen(row, !open)
    }
    const renamed = (to?: string): void => {
      setRenaming(undefined)
      if (box.current?.contains(box.current.ownerDocument.activeElement)) box.current.focus()
      if (to !== undefined) props.onRename?.(id, to)
    }
    return (
      <div
        key={id}
        id={id === active ? prefix : undefined}
        role="treeitem"
        className="fl-row"
        style={{ top: index * ROW_HEIGHT, paddingLeft: 4 + Math.min(row.depth, MOST_INDENTS) * INDENT }}
        aria-label={text}
        aria-level={row.depth + 1}
        aria-posinset={row.place + 1}
        aria-setsize={row.siblings}
        aria-expanded={open}
        aria-selected={selected.has(id)}
        data-active={id === active ? '' : undefined}
        data-dim={dim ? '' : undefined}
        onClick={(event) => choose(index, event, event.ctrlKey || event.metaKey)}
        onDoubleClick={() => props.onActivate?.(id)}
        onPointerEnter={() => props.onHover?.(id)}
        onContextMenu={(event) => {
          if (!props.onContextMenu) return
          event.preventDefault()
          if (!selected.has(id)) onSelect([id])
          props.onContextMenu(id, { x: event.clientX, y: event.clientY })
        }}
        {...(renaming !== id && dragProps(row))}
      >
        <span className="fl-twisty" onClick={fold} onDoubleClick={fold}>
          {open ? <ChevronDownIcon /> : open === false && <ChevronRightIcon />}
        </span>
        {icon}
        {renaming === id ? <RenameBox name={name} onDone={renamed} /> : <span className="fl-clip">{text}</span>}
        {detail && renaming !== id && <span className="fl-row-detail">{detail}</span>}
      </div>
    )
  }

  return (
    <div
      ref={box}
      role="tree"
      className="fl-tree"
      tabIndex={0}
      aria-label={props.label}
      aria-multiselectable={multiple}
      aria-activedescendant={active === undefined ? undefined : prefix}
      onKeyDown={keyDown}
      onClick={(event) => void (event.target === event.currentTarget && onSelect([]))}
      onPointerLeave={() => props.onHover?.(undefined)}
      {...dragProps()}
    >
      <div role="presentation" style={{ position: 'relative', height: rows.length * ROW_HEIGHT }}>
        {list.getVirtualItems().map(({ index }) => draw(index))}
      </div>
      {rows.length === 0 && props.empty && <p className="fl-empty">{props.empty}</p>}
    </div>
  )
}
