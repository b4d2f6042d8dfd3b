import { use, useEffect, useRef, useState, type InputHTMLAttributes, type ReactElement, type ReactNode } from 'react'
import { useLatest } from '../../../hooks/use-latest.js'
import { ComplaintContext } from './context.js'

interface TextInputProps extends Omit<InputHTMLAttributes<HTMLInputElement>, 'value' | 'onChange' | 'accept'> {
  label: string
  text: string
  /** Whether the text is a default, which is shown dimmed. */
  unset: boolean
  /** Takes what was typed, or returns why it cannot. */
  accept: (text: string) => string | undefined
  /** Hears the up and down arrows, as 1 and -1, or ten times that with Shift. */
  onStep?: (steps: number) => void
  /** Whether a text is taken as soon as it is complete, as one chosen from a list is. */
  isComplete?: (text: string) => boolean
  before?: ReactNode
  after?: ReactNode
}

/** Keeps what is typed to itself until Enter or a blur. Escape drops it. */
export function TextInput(props: TextInputProps): ReactElement {
  const { label, text, unset, accept, onStep, isComplete, before, after, ...input } = props
  const complain = use(ComplaintContext)
  const box = useRef<HTMLSpanElement>(null)
  const [draft, setDraft] = useState<{ typed: string; over: string; refused?: boolean }>()
  // An undo or a gizmo that changes the value ends the draft.
  const live = draft?.over === text ? draft : undefined
  const drop = (): void => {
    setDraft(undefined)
    complain()
  }
  const finish = (typed = live?.typed): boolean => {
    if (typed === undefined) return true
    const fault = accept(typed)
    setDraft(fault ? { typed, over: text, refused: true } : undefined)
    complain(fault)
    return !fault
  }
  // A click that selects another node removes the field before it blurs.
  const latest = useLatest(finish)
  useEffect(() => () => void latest.current(), [latest])
  return (
    <span ref={box} className="fl-entry" tabIndex={-1} data-unset={(unset && !live) || undefined}>
      {before}
      <input
        {...input}
        aria-label={label}
        aria-invalid={live?.refused}
        spellCheck={false}
        autoComplete="off"
        value={live?.typed ?? text}
        onChange={({ target: { value } }) =>
          isComplete?.(value) ? finish(value) : setDraft({ typed: value, over: text })
        }
        onFocus={({ target }) => target.select()}
        onBlur={() => finish()}
        onKeyDown={(event) => {
          const { key } = event
          if (event.nativeEvent.isComposing) return
          if (onStep && (key === 'ArrowUp' || key === 'ArrowDown')) {
            event.preventDefault()
            if (finish()) onStep((key === 'ArrowUp' ? 1 : -1) * (event.shiftKey ? 10 : 1))
          }
          if (key !== 'Enter' && key !== 'Escape') return
          event.preventDefault()
          if (key === 'Escape') drop()
          // Leaving the field gives the keys back to the shortcuts. It waits for the draft to go, or the blur would take it.
          if (key === 'Escape' || finish()) queueMicrotask(() => box.current?.focus())
        }}
      />
      {after}
    </span>
  )
}
