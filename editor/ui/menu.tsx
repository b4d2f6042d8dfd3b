import { CheckIcon } from '@radix-ui/react-icons'
import { useLayoutEffect, useRef, useState, type KeyboardEvent, type ReactElement, type ReactNode } from 'react'
import { Button, type ButtonProps } from './button.js'
import { float, type Anchor } from './floating.js'
import { showShortcut } from './shortcut.js'

export interface MenuAction {
  label: string
  onSelect: () => void
  icon?: ReactNode
  /** Only shown, such as "Mod+D". */
  shortcut?: string
  checked?: boolean
  disabled?: boolean
}

export type MenuItem = MenuAction | { heading: string } | 'divider'

export interface MenuProps extends ButtonProps {
  /** The button's name, and its text unless it has children or `iconOnly`. */
  label: string
  items: readonly MenuItem[]
  iconOnly?: boolean
}

/** A button that opens a menu. */
export function Menu({ label, items, iconOnly, children = label, ...button }: MenuProps): ReactElement {
  const [anchor, setAnchor] = useState<Anchor>()
  return (
    <>
      <Button
        variant="ghost"
        aria-label={label}
        aria-haspopup="menu"
        aria-expanded={!!anchor}
        data-icon={iconOnly ? '' : undefined}
        tooltip={iconOnly ? label : undefined}
        // Taking the focus would close the menu, and the click would then open it again.
        onMouseDown={(event) => void (anchor && event.preventDefault())}
        onClick={(event) => setAnchor(anchor ? undefined : event.currentTarget.getBoundingClientRect())}
        {...button}
      >
        {!iconOnly && children}
      </Button>
      {anchor && <MenuList label={label} items={items} anchor={anchor} onClose={() => setAnchor(undefined)} />}
    </>
  )
}

export interface ContextMenuProps {
  label: string
  items: readonly MenuItem[]
  /** Window coordinates in pixels. */
  at: { x: number; y: number }
  onClose: () => void
}

/** A menu at a point, open for as long as it is mounted. */
export function ContextMenu({ at: { x, y }, ...rest }: ContextMenuProps): ReactElement {
  return <MenuList key={`${x} ${y}`} anchor={{ left: x, top: y, bottom: y, width: 0 }} {...rest} />
}

function MenuList({ label, items, anchor, onClose }: Omit<ContextMenuProps, 'at'> & { anchor: Anchor }): ReactElement {
  const menu = useRef<HTMLDivElement>(null!)
  const opener = useRef<HTMLElement>(null)
  const [place] = useState(anchor)
  useLayoutEffect(() => {
    opener.current ??= menu.current.ownerDocument.activeElement as HTMLElement | null
    float(menu.current, place, 'start')
    menu.current.focus()
  }, [place])

  const close = (): void => {
    opener.current?.focus()
    onClose()
  }
  const keyDown = (event: KeyboardEvent): void => {
    event.stopPropagation()
    const { key } = event
    if (key === 'Enter' || key === ' ') return
    event.preventDefault()
    if (key === 'Escape' || key === 'Tab') return close()
    const buttons = [...menu.current.querySelectorAll<HTMLElement>('button:enabled')]
    const at = buttons.indexOf(event.target as HTMLElement)
    const to = { ArrowDown: at + 1, ArrowUp: Math.max(at, 0) - 1, Home: 0, End: -1 }[key]
    const typed = (button: HTMLElement): boolean => button.textContent.toLowerCase().startsWith(key.toLowerCase())
    if (to !== undefined) buttons.at(to % buttons.length)?.focus()
    else if (key.length === 1) (buttons.slice(at + 1).find(typed) ?? buttons.find(typed))?.focus()
  }

  return (
    <div
      ref={menu}
      role="menu"
      aria-label={label}
      tabIndex={-1}
      popover="manual"
      className="fl-floating fl-menu"
      onKeyDown={keyDown}
      onContextMenu={(event) => event.preventDefault()}
      onBlur={(event) => void (event.currentTarget.contains(event.relatedTarget) || onClose())}
    >
      {items.map((item, index) =>
        item === 'divider' ? (
          <hr key={index} />
        ) : 'heading' in item ? (
          <div key={index} role="presentation" className="fl-menu-heading">
            {item.heading}
          </div>
        ) : (
          <Item key={index} item={item} close={close} />
        ),
      )}
    </div>
  )
}

function Item({ item, close }: { item: MenuAction; close: () => void }): ReactElement {
  return (
    <button
      type="button"
      role={item.checked === undefined ? 'menuitem' : 'menuitemcheckbox'}
      aria-checked={item.checked}
      tabIndex={-1}
      className="fl-menu-item"
      disabled={item.disabled}
      onPointerMove={(event) => event.currentTarget.focus()}
      onClick={() => {
        close()
        item.onSelect()
      }}
    >
      <span>{item.checked ? <CheckIcon /> : item.icon}</span>
      {item.label}
      {item.shortcut && <kbd aria-hidden>{showShortcut(item.shortcut)}</kbd>}
    </button>
  )
}
