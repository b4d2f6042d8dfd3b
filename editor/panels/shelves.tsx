import type { ReactElement } from 'react'
import { Section } from '../ui/index.js'
import { DRAG_TYPE, type NewThing } from '../view/viewport-handle.js'
import type { Catalogue } from './catalogue.js'

/** The Add dialog has the rest. */
const MOST_SHOWN = 60

/** What is added most, to click or to drag into the view. */
export function Shelves({
  catalogue,
  onAdd,
}: {
  catalogue: Catalogue
  onAdd: (thing: NewThing) => void
}): ReactElement {
  return (
    <div className="fl-shelves">
      {catalogue
        .filter(({ shelved }) => shelved)
        .map(({ title, entries }) => (
          <Section key={title} title={title}>
            <div className="fl-shelf">
              {entries.slice(0, MOST_SHOWN).map(({ label, icon, about, thing }, i) => (
                <button
                  key={i}
                  type="button"
                  draggable
                  title={about}
                  aria-label={`Add ${label}`}
                  onClick={() => onAdd(thing)}
                  onDragStart={({ dataTransfer }) => {
                    dataTransfer.effectAllowed = 'copy'
                    dataTransfer.setData(DRAG_TYPE, JSON.stringify(thing))
                  }}
                >
                  {icon}
                  <span className="fl-clip">{label}</span>
                </button>
              ))}
            </div>
          </Section>
        ))}
    </div>
  )
}
