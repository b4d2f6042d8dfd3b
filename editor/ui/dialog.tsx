import { Cross2Icon } from '@radix-ui/react-icons'
import { useLayoutEffect, useRef, type ReactElement, type ReactNode } from 'react'
import { IconButton } from './button.js'

export interface DialogProps {
  title: string
  /** Called for Esc and the close button. */
  onClose: () => void
  /** The buttons along the bottom. The primary one has the focus, unless there is a field. */
  actions?: ReactNode
  /** Pixels. Default 440. */
  width?: number
  children: ReactNode
}

/** A modal dialog, open for as long as it is mounted. */
export function Dialog({ title, onClose, actions, width, children }: DialogProps): ReactElement {
  const ref = useRef<HTMLDialogElement>(null!)
  useLayoutEffect(() => {
    const dialog = ref.current
    if (dialog.showModal) dialog.showModal()
    else dialog.open = true
    dialog.querySelector<HTMLElement>('input, textarea, select, [data-variant="primary"]')?.focus()
    return () => dialog.close?.()
  }, [])
  return (
    <dialog
      ref={ref}
      aria-label={title}
      className="fl-dialog"
      style={{ width }}
      onKeyDown={(event) => event.stopPropagation()}
      onCancel={(event) => {
        event.preventDefault()
        onClose()
      }}
    >
      <header>
        <h2>{title}</h2>
        <IconButton label="Close" icon={<Cross2Icon />} onClick={onClose} />
      </header>
      <div>{children}</div>
      {actions && <footer>{actions}</footer>}
    </dialog>
  )
}
