const CONTROLS = 'button, a[href], input, select, textarea, summary, [tabindex]'

export const focusedIn = (menu: HTMLElement): HTMLElement | null =>
  (menu.getRootNode() as Document | ShadowRoot).activeElement as HTMLElement | null

const controlsOf = (menu: HTMLElement): HTMLElement[] =>
  [...menu.querySelectorAll<HTMLElement>(CONTROLS)].filter(
    // In Node there is no layout to ask.
    (control) => control.tabIndex >= 0 && !control.matches(':disabled') && control.getClientRects?.().length > 0,
  )

/** Tries each in turn, since one that is inert, invisible or in a closed `<details>` refuses the focus. */
function focusOneOf(menu: HTMLElement, controls: HTMLElement[], options?: FocusOptions): void {
  const before = focusedIn(menu)
  for (const control of controls) if (focusedIn(menu) === before) control.focus(options)
}

/** Gives the focus to a menu's first control, unless one has taken it with `autoFocus`. */
export function focusFirst(menu: HTMLElement): void {
  if (!menu.contains(focusedIn(menu))) focusOneOf(menu, [...controlsOf(menu), menu], { preventScroll: true })
}

/**
 * Keys would go to the page once the control with the focus had been removed or disabled. Until the result is called,
 * the menu takes the focus then, if it `isOnTop`, and gives it back to a control that is enabled again.
 */
export function keepFocus(menu: HTMLElement, isOnTop: () => boolean): () => void {
  const page = menu.ownerDocument
  let last = focusedIn(menu)
  const note = ({ target }: Event): void => void (target === menu || (last = target as HTMLElement))
  const observer = new page.defaultView!.MutationObserver(() => {
    const focused = focusedIn(menu) ?? page.body
    if (!last || !isOnTop() || ![last, menu, page.body].includes(focused)) return
    if (!menu.contains(last)) focusFirst(menu)
    else if (last.matches(':disabled')) menu.focus({ preventScroll: true })
    else if (focused === menu) last.focus({ preventScroll: true })
  })
  observer.observe(menu, { subtree: true, childList: true, attributeFilter: ['disabled'] })
  menu.addEventListener('focusin', note)
  return () => {
    observer.disconnect()
    menu.removeEventListener('focusin', note)
  }
}

/** Moves the focus to the next control or the one before, round and round. */
export function moveFocus(menu: HTMLElement, by: 1 | -1): void {
  const controls = by > 0 ? controlsOf(menu) : controlsOf(menu).toReversed()
  const next = controls.indexOf(focusedIn(menu)!) + 1
  focusOneOf(menu, [...controls.slice(next), ...controls.slice(0, next)])
}

/** Whether a control has a use of its own for the up and down arrows. */
export const keepsArrows = (control: Element): boolean =>
  control.matches('select, textarea, [type="number"], [type="radio"], [role="listbox"], [role="combobox"]')

/** Moves a slider or a list by one step, as an arrow key would. */
function adjust(control: HTMLElement | null, by: 1 | -1): void {
  if (control instanceof HTMLSelectElement) {
    let at = control.selectedIndex + by
    while (control.options[at]?.matches(':disabled')) at += by
    if (!control.options[at]) return
    control.selectedIndex = at
  } else if (control instanceof HTMLInputElement && /^(range|number)$/.test(control.type) && control.step !== 'any') {
    control.stepUp(by)
  } else return
  for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }))
}

/** Works a menu with one of a gamepad's buttons or directions. Returns whether it had a use for it. */
export function workByGamepad(menu: HTMLElement, code: string): boolean {
  const focused = focusedIn(menu)
  const control = menu.contains(focused) ? focused : null
  const direction = /^Gamepad(?:LeftStick)?(Up|Down|Left|Right)$/.exec(code)?.[1]
  if (direction === 'Up' || direction === 'Down') moveFocus(menu, direction === 'Up' ? -1 : 1)
  else if (direction) adjust(control, direction === 'Left' ? -1 : 1)
  else if (code === 'GamepadA') control?.click()
  else return false
  return true
}
