import { useId, useState, type KeyboardEvent, type ReactElement } from 'react'
import { Dialog, SearchBox, Toggle } from '../ui/index.js'
import type { NewThing } from '../view/viewport-handle.js'
import type { Catalogue } from './catalogue.js'

interface AddDialogProps {
  catalogue: Catalogue
  /** The name of the selected node, if it can hold others. */
  holder?: string
  startsInside: boolean
  onAdd: (thing: NewThing, inside: boolean) => void
  onClose: () => void
}

/** Past this many in a group, the search finds the rest. */
const MOST_SHOWN = 120
/** They mean nothing at the top of a level. */
const NEED_A_HOLDER = ['Attach', 'Bone', 'SkeletonView']

export function AddDialog({ catalogue, holder, startsInside, onAdd, onClose }: AddDialogProps): ReactElement {
  const id = useId()
  const [search, setSearch] = useState('')
  const [index, setIndex] = useState(0)
  const [inside, setInside] = useState(startsInside)
  const wanted = search.trim().toLowerCase()
  const groups = catalogue
    .map(({ title, entries }) => ({
      title,
      entries: entries.filter(({ label }) => label.toLowerCase().includes(wanted)).slice(0, MOST_SHOWN),
    }))
    .filter(({ entries }) => entries.length > 0)
  const all = groups.flatMap(({ entries }) => entries)
  const exact = Math.max(
    0,
    all.findIndex(({ label }) => label.toLowerCase() === wanted),
  )
  const current = all.at((exact + index) % all.length)
  const add = (thing: NewThing): void => onAdd(thing, !!holder && (inside || NEED_A_HOLDER.includes(thing.type)))
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
    if (step) setIndex(index + step)
    else if (event.key === 'Enter' && current && !event.nativeEvent.isComposing) add(current.thing)
    else return
    event.preventDefault()
  }
  const actions = (
    <>
      <p className="fl-add-about" role="status">
        {current?.about}
      </p>
      {holder && <Toggle label={`Inside ${holder}`} checked={inside} onChange={setInside} />}
    </>
  )
  return (
    <Dialog title="Add to the level" width={830} onClose={onClose} actions={actions}>
      <div className="fl-add" onKeyDown={onKeyDown}>
        <div className="fl-add-search">
          <SearchBox
            label="Search for something to add"
            value={search}
            ref={(input) => input?.setAttribute('aria-activedescendant', id)}
            onChange={(text) => {
              setSearch(text)
              setIndex(0)
            }}
          />
        </div>
        <div role="listbox" aria-label="Things to add">
          {groups.map(({ title, entries }) => (
            <div key={title} role="group" aria-label={title}>
              <h3 aria-hidden>{title}</h3>
              <div>
                {entries.map((entry, i) => (
                  <div
                    key={i}
                    role="option"
                    id={entry === current ? id : undefined}
                    ref={entry === current ? reveal : undefined}
                    aria-selected={entry === current}
                    onPointerMove={() => setIndex(all.indexOf(entry) - exact)}
                    onClick={() => add(entry.thing)}
                  >
                    {entry.icon}
                    <span className="fl-clip">{entry.label}</span>
                  </div>
                ))}
              </div>
            </div>
          ))}
        </div>
        {all.length === 0 && <p className="fl-empty">Nothing has that name.</p>}
      </div>
    </Dialog>
  )
}

const reveal = (option: HTMLElement | null): void => void option?.scrollIntoView?.({ block: 'nearest' })
