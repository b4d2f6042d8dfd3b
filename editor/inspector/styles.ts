const SHELL = `
&.fl-inspector, &.fl-inspector-button { position: absolute; top: 0; pointer-events: auto; outline: none }
&.fl-inspector { contain: strict; container-type: inline-size; box-shadow: 0 0 0 1px var(--fl-line) }
&.fl-inspector-button { top: 8px; width: auto; height: auto; border-radius: var(--fl-radius); box-shadow: 0 0 0 1px var(--fl-line) }
.fl-tabs { flex-wrap: wrap }
@container (width < 430px) { .fl-tab { flex: auto; justify-content: center; gap: 2px; padding: 0 2px; font-size: 11px } }
.fl-inspector-title { padding: 0 4px; font-weight: 600 }
.fl-edge { position: absolute; inset-block: 0; z-index: 2; width: 4px; cursor: ew-resize; touch-action: none; outline: none; &:hover, &:focus-visible { background: var(--fl-accent) } }
.fl-tabs + * > .fl-toolbar:not(.fl-footer) { background: none }
.fl-footer { border-top: 1px solid var(--fl-line); border-bottom: 0; padding-right: 10px; white-space: nowrap; &.fl-dim { padding-left: 10px } .fl-button { padding: 0 7px } }
.fl-dot { display: inline-block; flex: none; width: 8px; height: 8px; border-radius: 50%; background: currentColor }
.fl-link { color: var(--fl-accent); cursor: pointer; &:hover { text-decoration: underline } }
.fl-notice {
  display: flex; flex: none; gap: 7px; padding: 8px 10px; overflow-wrap: anywhere; background: color-mix(in srgb, currentColor 9%, transparent);
  svg { margin-top: 1px }
}
.fl-headline { display: flex; align-items: baseline; gap: 6px; white-space: nowrap; b { font-size: 18px } }
b { font-weight: 600 }`

const SCENE = `
.fl-details { display: flex; flex: none; flex-direction: column; height: min(250px, 42%); border-top: 1px solid var(--fl-line); .fl-toolbar { gap: 6px; padding-left: 10px } h3 { font-weight: 600 } }
.fl-facts {
  display: grid; grid-template-columns: 80px minmax(0, 1fr); align-content: start; align-items: baseline; gap: 4px 6px; padding: 8px 10px;
  dt { color: var(--fl-dim) } dd { white-space: pre-line; overflow-wrap: anywhere; cursor: text }
}
.fl-triple {
  display: grid; grid-template-columns: repeat(3, 1fr); gap: 4px;
  span { padding: 1px 6px; border-left: 2px solid var(--fl-x); border-radius: 3px; background: var(--fl-sunken) }
  span:nth-child(2) { border-color: var(--fl-y) } span:nth-child(3) { border-color: var(--fl-z) }
}
.fl-swatch { display: inline-block; width: 22px; height: 10px; border-radius: 2px }`

const TASKS = `
.fl-task {
  position: absolute; inset-inline: 0; display: grid; grid-template-columns: 32px minmax(70px, 1fr) 42px repeat(5, minmax(0, 34px)) 38px; align-items: center;
  height: 24px; padding: 0 8px; font-size: 11px; text-align: right; background: linear-gradient(#6cb0ff22 0 0) 0 / 0 no-repeat;
  > :nth-child(-n + 2) { display: flex; align-items: center; gap: 4px; min-width: 0 }
  > [role='rowheader'] { font-size: 12px }
  &:hover { background-color: var(--fl-hover) }
  &[data-slow] { color: var(--fl-warn); background-image: linear-gradient(#f0bc5e26 0 0) }
}
.fl-task-head, .fl-task-head:hover { position: sticky; top: 0; z-index: 1; border-bottom: 1px solid var(--fl-line); color: var(--fl-dim); background: var(--fl-panel) }`

const FRAME = `
.fl-frame { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; padding: 8px 10px 10px; border-bottom: 1px solid var(--fl-line) }
.fl-graph {
  canvas { display: block; width: 100%; height: 96px; border-radius: var(--fl-radius); background: var(--fl-sunken) }
  figcaption { display: grid; grid-template-columns: repeat(4, auto); gap: 2px 12px; margin-top: 6px; font-size: 11px }
  figcaption > span { display: flex; align-items: center; gap: 4px; .fl-dim { flex: 1 } }
}
.fl-tiles {
  display: grid; grid-template-columns: repeat(4, minmax(0, 1fr)); gap: 4px;
  div { padding: 4px 7px; border-radius: var(--fl-radius); background: var(--fl-bar) }
  dt { font-size: 10.5px } dd { font-size: 14px; font-weight: 600 }
}
.fl-reasons {
  display: grid; gap: 8px;
  li { display: flex; align-items: start; gap: 8px }
  .fl-badge { min-width: 26px; text-align: center }
  .fl-link { margin-right: 10px }
  p .fl-dim { display: block; font-size: 11px }
}
.fl-ranking { display: grid; grid-template-columns: fit-content(55%) minmax(0, 1fr) auto; gap: 3px 10px; li { display: contents } li > :last-child { text-align: right } }`

const MEMORY = `
.fl-size { min-width: 56px; margin-left: auto; color: var(--fl-text); text-align: right; white-space: nowrap }
.fl-leaks {
  flex: none; max-height: 45%; overflow: auto; background: #f0bc5e0d;
  ul { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px }
  p { display: flex; align-items: center; gap: 6px }
  li > .fl-dim { display: block; font-size: 11px }
}`

const REST = `
.fl-switches li { padding: 10px 12px; border-bottom: 1px solid var(--fl-line); label { display: flex; font-weight: 600 } p { margin-left: 34px } }
[data-level] { --level: var(--fl-dim); .fl-dot { color: var(--level) } }
[data-level='error'] { --level: var(--fl-bad) } [data-level='warn'] { --level: var(--fl-warn) } [data-level='info'] { --level: var(--fl-accent) }
.fl-button[data-level] { &[aria-pressed='true'] { background: var(--fl-raised) } &[aria-pressed='false'] { opacity: 0.5 } }
.fl-entry {
  display: flex; align-items: baseline; gap: 8px; padding: 4px 10px 4px 6px; border-bottom: 1px solid #ffffff0d; border-left: 2px solid var(--level);
  > :first-child { min-width: 30px; font-size: 11px; text-align: right }
  p, details { flex: 1; min-width: 0; white-space: pre-wrap; overflow-wrap: anywhere; cursor: text }
  summary { cursor: pointer } pre { margin-top: 4px; white-space: pre-wrap }
  &:not([data-level='info']) { color: var(--level) }
  &:is([data-level='error'], [data-level='warn']) { background: color-mix(in srgb, var(--level) 8%, transparent) }
}
.fl-deck { display: grid; gap: 10px; padding: 12px; > div { display: flex; gap: 4px } [data-variant='primary'] { width: 76px } }`

export const INSPECTOR_CSS = SHELL + SCENE + TASKS + FRAME + MEMORY + REST
