import { ChevronDownIcon, ChevronRightIcon } from '@radix-ui/react-icons'
import { useState, type ReactElement, type ReactNode } from 'react'

export interface SectionProps {
  title: string
  /** At the far end of the heading: a count, or buttons. */
  aside?: ReactNode
  /** Default true. */
  defaultOpen?: boolean
  children: ReactNode
}

/** A titled part of a panel, which folds. */
export function Section({ title, aside, defaultOpen = true, children }: SectionProps): ReactElement {
  const [open, setOpen] = useState(defaultOpen)
  return (
    <section className="fl-section" aria-label={title}>
      <header>
        <button type="button" className="fl-section-title" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? <ChevronDownIcon className="fl-dim" /> : <ChevronRightIcon className="fl-dim" />}
          <span className="fl-clip">{title}</span>
        </button>
        {aside}
      </header>
      {open && <div className="fl-section-body">{children}</div>}
    </section>
  )
}
