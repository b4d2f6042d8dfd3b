const ROOT = `
.fl-root {
  all: initial; display: flex; flex-direction: column; box-sizing: border-box; position: relative; width: 100%; height: 100%; overflow: clip;
  --fl-sunken: #141518; --fl-panel: #1e2025; --fl-bar: #262930; --fl-raised: #343842; --fl-hover: #ffffff12; --fl-line: #363a43;
  --fl-text: #dde0e6; --fl-dim: #969dab; --fl-accent: #6cb0ff; --fl-selected: #28507f; --fl-primary: #2f6fc4;
  --fl-good: #6fd08c; --fl-warn: #f0bc5e; --fl-bad: #ff8078; --fl-x: #f2706d; --fl-y: #8fd05f; --fl-z: #64a8ff;
  --fl-radius: 4px; --fl-control: 24px; --fl-shadow: 0 8px 28px #000a; --fl-mono: ui-monospace, SFMono-Regular, Menlo, Consolas, monospace;
  color-scheme: dark; color: var(--fl-text); background: var(--fl-panel); font: 12px/1.4 Inter, system-ui, sans-serif;
  font-variant-numeric: tabular-nums; scrollbar-color: #4a4f5b transparent; accent-color: var(--fl-accent); cursor: default;
}`

const RESET = `
:where(:not(svg, svg *, canvas, img, .fl-root)) {
  all: revert; box-sizing: border-box; scrollbar-width: thin;
  &:where([hidden]) { display: none !important }
  &:where([draggable='true']) { -webkit-user-drag: element }
  &:where(h1, h2, h3, p, ul, ol, dl, dd, pre, figure) { margin: 0; padding: 0; font: inherit; list-style: none }
  &:where(button, input, select, textarea) { font: inherit; color: inherit; margin: 0 }
  &:where(button) { padding: 0; border: 0; background: none; user-select: none; -webkit-user-select: none }
  &:where(kbd) { font: inherit; color: var(--fl-dim) }
  &:where(:focus-visible) { outline: 1px solid var(--fl-accent); outline-offset: -1px }
  &:where(:disabled) { opacity: 0.4 }
}`

const CONTROLS = `
svg { flex: none }
.fl-dim { color: var(--fl-dim) } .fl-good { color: var(--fl-good) } .fl-warn { color: var(--fl-warn) } .fl-bad { color: var(--fl-bad) }
.fl-mono { font: 11px/1.5 var(--fl-mono) }
.fl-clip { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; min-width: 0 }
.fl-spacer { flex: 1 }
.fl-column { display: flex; flex-direction: column; flex: 1; min-height: 0; min-width: 0 }
.fl-scroll { flex: 1; min-height: 0; overflow: auto }
.fl-empty { padding: 14px 12px; color: var(--fl-dim); text-align: center }
.fl-badge { padding: 0 6px; border-radius: 8px; background: var(--fl-hover); font-size: 10px; line-height: 16px; white-space: nowrap }
.fl-button {
  display: inline-flex; flex: none; align-items: center; justify-content: center; gap: 5px; height: var(--fl-control); padding: 0 9px;
  border-radius: var(--fl-radius); background: var(--fl-raised); white-space: nowrap;
  &[data-variant='ghost'] { background: none }
  &[data-variant='primary'] { background: var(--fl-primary); color: #fff }
  &[data-variant='danger'] { background: #a63c37; color: #fff }
  &[data-icon] { width: var(--fl-control); padding: 0 }
  &:enabled:hover, &[aria-expanded='true'] { box-shadow: inset 0 0 0 99px var(--fl-hover) }
  &[aria-pressed='true'] { background: var(--fl-selected); color: #fff }
}
.fl-input {
  height: var(--fl-control); min-width: 0; padding: 0 6px; border: 1px solid var(--fl-line); border-radius: var(--fl-radius); background: var(--fl-sunken);
  &[aria-invalid='true'] { border-color: var(--fl-bad) }
}
.fl-search {
  position: relative; display: flex; flex: 1; align-items: center; min-width: 60px;
  > svg { position: absolute; left: 5px; color: var(--fl-dim); pointer-events: none }
  > input { width: 100%; padding-left: 24px }
}
.fl-toggle { display: inline-flex; align-items: center; gap: 8px; user-select: none; -webkit-user-select: none }
.fl-toggle input {
  appearance: none; flex: none; width: 26px; height: 14px; border-radius: 7px; outline-offset: 1px;
  background: radial-gradient(circle, #fff 4.5px, transparent 5.5px) left / 14px no-repeat #4a4f5b;
  &:checked { background-color: var(--fl-primary); background-position: right }
}
.fl-toolbar { display: flex; flex: none; align-items: center; gap: 4px; min-height: 33px; padding: 4px 6px; border-bottom: 1px solid var(--fl-line); background: var(--fl-bar) }
.fl-divider { flex: none; width: 1px; height: 16px; margin: 0 3px; background: var(--fl-line) }
.fl-tabs { display: flex; flex: none; overflow-x: auto; scrollbar-width: none; padding: 0 2px; box-shadow: inset 0 -1px var(--fl-line); background: var(--fl-bar) }
.fl-tab {
  display: flex; align-items: center; gap: 4px; height: 29px; padding: 0 8px; color: var(--fl-dim); white-space: nowrap;
  &:hover { color: var(--fl-text) }
  &[aria-selected='true'] { color: #fff; box-shadow: inset 0 -2px var(--fl-accent) }
}
.fl-section { flex: none; border-bottom: 1px solid var(--fl-line) }
.fl-section > header { display: flex; align-items: center; gap: 4px; height: 28px; padding-right: 10px }
.fl-section-title { display: flex; flex: 1; align-items: center; gap: 3px; min-width: 0; height: 100%; padding-left: 5px; font-weight: 600 }
.fl-section-body { padding: 0 10px 10px }
.fl-resizer { background: var(--fl-line); min-width: 1px; min-height: 1px; outline: none; &:hover, &:focus-visible { background: var(--fl-accent) } }`

const FLOATING = `
.fl-floating { position: fixed; inset: auto; margin: 0; z-index: 1000; border: 1px solid #464b57; border-radius: 6px; color: var(--fl-text); background: var(--fl-bar); box-shadow: var(--fl-shadow) }
.fl-tooltip { width: max-content; max-width: 280px; padding: 3px 8px; pointer-events: none; font-weight: 400; white-space: normal; kbd { margin-left: 8px } }
.fl-menu { min-width: 180px; max-height: calc(100vh - 16px); padding: 4px; overflow: auto; outline: none }
.fl-menu hr { margin: 4px -4px; border: 0; border-top: 1px solid var(--fl-line) }
.fl-menu-heading { padding: 6px 8px 2px; color: var(--fl-dim); font-size: 10px; font-weight: 600; letter-spacing: 0.05em; text-transform: uppercase }
.fl-menu-item {
  display: flex; align-items: center; gap: 7px; width: 100%; height: var(--fl-control); padding: 0 8px 0 6px; border-radius: var(--fl-radius); white-space: nowrap;
  > :first-child { display: flex; width: 15px }
  kbd { margin-left: auto; padding-left: 20px }
  &:focus { outline: none; background: var(--fl-selected) }
}
.fl-dialog {
  width: 440px; max-width: calc(100vw - 32px); padding: 0; border: 1px solid #464b57; border-radius: 8px; color: inherit; background: var(--fl-panel); box-shadow: var(--fl-shadow);
  &[open] { display: flex; flex-direction: column }
  &::backdrop { background: #0008 }
  > header { display: flex; align-items: center; justify-content: space-between; padding: 10px 10px 6px 16px; font-size: 14px; font-weight: 600 }
  > div { padding: 4px 16px 16px; overflow: auto }
  > footer { display: flex; justify-content: flex-end; gap: 8px; padding: 10px 16px; border-top: 1px solid var(--fl-line); background: var(--fl-bar) }
}`

const TREE = `
.fl-tree { flex: 1; min-height: 0; overflow: auto; outline: none; user-select: none; -webkit-user-select: none; contain: strict }
.fl-row {
  position: absolute; inset-inline: 0; display: flex; align-items: center; gap: 5px; height: 22px; padding-right: 8px; white-space: nowrap;
  &:hover { background: var(--fl-hover) }
  &[aria-selected='true'] { background: var(--fl-selected); color: #fff; --fl-dim: #b8cbe4 }
  &[data-dim] > * { opacity: 0.55 }
  &[data-drop='before'] { box-shadow: inset 0 2px var(--fl-accent) }
  &[data-drop='after'] { box-shadow: inset 0 -2px var(--fl-accent) }
  &[data-drop='inside'] { box-shadow: inset 0 0 0 1px var(--fl-accent) }
  > input { flex: 1; height: 20px }
}
.fl-tree:focus-visible .fl-row[data-active] { outline: 1px solid var(--fl-accent); outline-offset: -1px }
.fl-twisty { display: flex; flex: none; align-items: center; width: 15px; height: 100%; margin-right: -3px; color: var(--fl-dim) }
.fl-row-detail { display: flex; flex: none; align-items: center; gap: 5px; margin-left: auto; padding-left: 6px; color: var(--fl-dim); font-size: 11px }`

const GAME = '.fl-root [data-footlight]'
/** Not in a game that a tool shows, unless in that game's own tool. */
const OURS = `:where(:not(${GAME}, ${GAME} *), ${GAME} .fl-root, ${GAME} .fl-root *)`
const RULE_HEAD = /[^{};]+\{/g
/** What follows the element that a selector picks: any pseudo-element, then the brace or a comma outside brackets. */
const SELECTOR_END = /(::[\w-]+)?\s*(\{|,(?![^(]*\)))/g

/**
 * Keeps rules to a tool. They stop at a game that it shows, whose HUD is the page's to style.
 * CSS has a rule for this, but Safari 26.0 to 26.3 applies nothing in it to an input or a textarea.
 */
export const scoped = (css: string): string =>
  `.fl-root {${css.replace(RULE_HEAD, (head) => (head.includes('@') ? head : head.replace(SELECTOR_END, `${OURS}$&`)))}}`

export const THEME = ROOT + scoped(RESET + CONTROLS + FLOATING + TREE)
