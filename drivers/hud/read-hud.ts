/** An element of the HUD that has a role, as a screen reader would give it. */
export interface HudItem {
  role: string
  /** Its accessible name. */
  name: string
  text: string
  /** A number for a meter, a bar or a slider, text for a field, and whether a box is checked. */
  value: number | string | boolean | undefined
  disabled: boolean
}

export interface HudContents {
  text: string
  /** `blocked` is true behind a modal dialog. */
  items: (HudItem & { blocked: boolean })[]
  elements: HTMLElement[]
}

/** Lists what is shown. This function's source is sent into pages as text, so it may use nothing from outside itself. */
export function readHud(root: Element | null | undefined): HudContents {
  const TAGS: Record<string, string> = {
    button: 'button',
    summary: 'button',
    a: 'link',
    select: 'combobox',
    textarea: 'textbox',
    dialog: 'dialog',
    meter: 'meter',
    progress: 'progressbar',
    output: 'status',
    img: 'img',
    ul: 'list',
    ol: 'list',
    li: 'listitem',
  }
  const INPUTS: Record<string, string> = {
    checkbox: 'checkbox',
    radio: 'radio',
    range: 'slider',
    number: 'spinbutton',
    button: 'button',
    submit: 'button',
  }
  const INLINE = /^(b|i|em|strong|small|kbd|code|sub|sup|u|s|mark|span)$/
  const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim()

  const isShown = (element: HTMLElement): boolean => {
    const style = typeof element.checkVisibility === 'function' ? getComputedStyle(element) : element.style
    if (element.hasAttribute('hidden') || /^(style|script)$/.test(element.localName)) return false
    if (element.localName === 'dialog' && !element.hasAttribute('open')) return false
    return !style?.display?.startsWith('none') && style?.visibility !== 'hidden'
  }
  const textOf = (node: Node, naming = false): string => {
    if (node.nodeType !== 1) return node.nodeType === 3 ? node.textContent! : ''
    const element = node as HTMLElement
    if (!isShown(element)) return ''
    if (naming && (element.getAttribute('aria-hidden') === 'true' || /^(select|textarea)$/.test(element.localName)))
      return ''
    const text =
      (naming && (element.getAttribute('aria-label') ?? element.getAttribute('alt'))) ||
      [...node.childNodes].map((child) => textOf(child, naming)).join('')
    return INLINE.test(element.localName) ? text : ` ${text} `
  }
  const roleOf = (element: HTMLElement): string | undefined => {
    const tag = element.localName
    const implied = tag === 'input' ? (INPUTS[element.getAttribute('type') ?? ''] ?? 'textbox') : TAGS[tag]
    return element.getAttribute('role') ?? (/^h[1-6]$/.test(tag) ? 'heading' : implied)
  }
  const nameOf = (element: HTMLElement, role: string): string => {
    const all = (selector: string): Element[] => [...root!.querySelectorAll(selector)]
    const ids = element.getAttribute('aria-labelledby')?.split(' ')
    const labels = ids
      ? ids.flatMap((id) => all('[id]').filter((other) => other.id === id))
      : all('label').filter((label) => label.contains(element) || label.getAttribute('for') === element.id)
    const fromLabels = labels.map((label) => textOf(label, true)).join(' ')
    const own =
      element.localName === 'input' && role === 'button' ? element.getAttribute('value') : textOf(element, true)
    const names = [
      ids && fromLabels,
      element.getAttribute('aria-label'),
      fromLabels,
      own,
      element.getAttribute('title'),
      element.getAttribute('placeholder'),
    ]
    return names.map((name) => tidy(name ?? '')).find(Boolean) ?? ''
  }
  const valueOf = (element: HTMLElement, role: string): HudItem['value'] => {
    const { value = element.getAttribute('value'), checked } = element as Partial<HTMLInputElement>
    const state = element.getAttribute('aria-checked') ?? element.getAttribute('aria-pressed')
    if (state !== null) return state === 'true'
    if (/^(checkbox|radio|switch)$/.test(role)) return checked ?? element.hasAttribute('checked')
    if (/^(meter|progressbar|slider|spinbutton)$/.test(role))
      return Number(element.getAttribute('aria-valuenow') ?? value)
    return /^(textbox|combobox)$/.test(role) ? (value ?? '') : undefined
  }

  const elements: HTMLElement[] = []
  const visit = (element: HTMLElement): void => {
    if (!isShown(element) || element.getAttribute('aria-hidden') === 'true') return
    if (roleOf(element)) elements.push(element)
    for (const child of element.children) visit(child as HTMLElement)
  }
  if (root) visit(root as HTMLElement)
  const modal = elements.findLast((element) => element.getAttribute('aria-modal') === 'true')
  const items = elements.map((element) => {
    const role = roleOf(element)!
    return {
      role,
      name: nameOf(element, role),
      text: tidy(textOf(element)),
      value: valueOf(element, role),
      disabled: element.closest('[disabled], [aria-disabled="true"]') !== null,
      blocked: modal !== undefined && !modal.contains(element),
    }
  })
  return { text: root ? tidy(textOf(root)) : '', items, elements }
}
