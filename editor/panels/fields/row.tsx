import { ChevronRightIcon, Cross2Icon, ResetIcon } from '@radix-ui/react-icons'
import { useState, type ReactElement, type ReactNode } from 'react'
import { ComplaintContext, type FieldProps } from './context.js'
import { isUnset, unitOf } from './values.js'

export interface RowProps extends FieldProps {
  label: ReactNode
  /** Makes it an item of a list or a record, which is removed and not reset. */
  onRemove?: () => void
}

interface Parts {
  /** What edits it on its own line. */
  control?: ReactNode
  /** Rows under it, which can be folded away. */
  children?: ReactNode
}

/** A label, a control and a reset button, with what is wrong beneath them. */
export function Row(props: RowProps & Parts): ReactElement {
  const { name, label, description, values, edit, onRemove, control, children } = props
  const [complaint, complain] = useState<string>()
  const [wanted, setOpen] = useState<boolean>()
  const unset = isUnset(values)
  const open = wanted ?? values.some((value) => typeof value === 'object')
  const about = [name, description.about?.replaceAll('`', '')].filter(Boolean).join('\n')
  const unit = description.kind === 'vector' && description.size === 3 && unitOf(description)
  return (
    <ComplaintContext value={complain}>
      <div className="fl-prop" data-set={!unset || undefined}>
        {children ? (
          <button type="button" className="fl-label" title={about} aria-expanded={open} onClick={() => setOpen(!open)}>
            <ChevronRightIcon />
            {label}
          </button>
        ) : (
          <span className="fl-label" title={about}>
            {label}
            {unit && unit !== '°' && <small>{unit}</small>}
          </span>
        )}
        <span className="fl-control">{control}</span>
        {(onRemove || (!unset && !description.required)) && (
          <button
            type="button"
            className="fl-mini"
            aria-label={`${onRemove ? 'Remove' : 'Reset'} ${name}`}
            title={onRemove ? 'Remove' : 'Reset to the default'}
            onClick={() => {
              complain(undefined)
              if (onRemove) onRemove()
              else edit(() => undefined)
            }}
          >
            {onRemove ? <Cross2Icon /> : <ResetIcon />}
          </button>
        )}
      </div>
      {complaint && (
        <p className="fl-complaint" role="alert">
          {complaint}
        </p>
      )}
      {open && children && (
        <div className="fl-nested" role="group" aria-label={`${name} fields`} onFocus={() => setOpen(true)}>
          {children}
        </div>
      )}
    </ComplaintContext>
  )
}
