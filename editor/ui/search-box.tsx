import { MagnifyingGlassIcon } from '@radix-ui/react-icons'
import type { ReactElement, Ref } from 'react'

export interface SearchBoxProps {
  /** Its accessible name and placeholder. */
  label: string
  value: string
  onChange: (value: string) => void
  ref?: Ref<HTMLInputElement>
}

/** Takes the spare width of a row. Esc empties it. */
export function SearchBox({ label, value, onChange, ref }: SearchBoxProps): ReactElement {
  return (
    <span className="fl-search">
      <MagnifyingGlassIcon />
      <input
        ref={ref}
        type="search"
        className="fl-input"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={(event) => void (event.key === 'Escape' && onChange(''))}
      />
    </span>
  )
}
