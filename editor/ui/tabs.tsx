import { useId, type KeyboardEvent, type ReactElement, type ReactNode } from 'react'

export interface TabsProps<Id extends string> {
  label: string
  tabs: readonly { id: Id; label: string; badge?: ReactNode }[]
  value: Id
  onChange: (id: Id) => void
  /** What the current tab shows, in a column that takes the rest of the height. */
  children: ReactNode
}

export function Tabs<Id extends string>({ label, tabs, value, onChange, children }: TabsProps<Id>): ReactElement {
  const prefix = useId()
  const keyDown = (event: KeyboardEvent): void => {
    const at = tabs.findIndex(({ id }) => id === value)
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key]
    if (to === undefined) return
    event.preventDefault()
    event.stopPropagation()
    const index = (to + tabs.length) % tabs.length
    event.currentTarget.querySelectorAll('button')[index].focus()
    onChange(tabs[index].id)
  }
  return (
    <>
      <div role="tablist" aria-label={label} className="fl-tabs" onKeyDown={keyDown}>
        {tabs.map((tab) => (
          <button
            key={tab.id}
            id={prefix + tab.id}
            type="button"
            role="tab"
            className="fl-tab"
            aria-selected={tab.id === value}
            tabIndex={tab.id === value ? 0 : -1}
            onClick={() => onChange(tab.id)}
          >
            {tab.label}
            {tab.badge}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-labelledby={prefix + value} className="fl-column">
        {children}
      </div>
    </>
  )
}
