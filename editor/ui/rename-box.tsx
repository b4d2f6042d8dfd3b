import { useLayoutEffect, useRef, type ReactElement } from 'react'

/** Edits a name in place. `onDone` is called once, with the name if it was changed and not given up with Esc. */
export function RenameBox({ name, onDone }: { name: string; onDone: (name?: string) => void }): ReactElement {
  const input = useRef<HTMLInputElement>(null!)
  const done = useRef(false)
  useLayoutEffect(() => {
    input.current.focus()
    input.current.select()
  }, [])
  const finish = (value: string): void => {
    if (done.current) return
    done.current = true
    onDone(value === name ? undefined : value)
  }
  return (
    <input
      ref={input}
      className="fl-input"
      aria-label="Name"
      spellCheck={false}
      defaultValue={name}
      onClick={(event) => event.stopPropagation()}
      onDoubleClick={(event) => event.stopPropagation()}
      onBlur={(event) => finish(event.target.value)}
      onKeyDown={(event) => {
        event.stopPropagation()
        if (event.nativeEvent.isComposing) return
        if (event.key === 'Enter') finish(event.currentTarget.value)
        if (event.key === 'Escape') finish(name)
      }}
    />
  )
}
