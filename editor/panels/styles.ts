const LAYOUT = `
&.fl-editor { outline: none }
@container (width < 800px) { .fl-side > [data-variant='ghost']:has(> svg):not([aria-label='Snapping step']) { gap: 0; min-width: 0; padding: 0 5px; font-size: 0 } }
.fl-main-bar { container-type: inline-size; gap: 2px; overflow-x: auto; scrollbar-width: none }
.fl-main-bar > .fl-side { display: flex; flex: 1 1 0; align-items: center; gap: 2px; min-width: max-content }
.fl-main-bar > .fl-side:last-child { justify-content: flex-end; gap: 4px }
.fl-step { min-width: 72px } .fl-mirrored { scale: -1 1 }
.fl-play { min-width: 68px; margin: 0 8px }
.fl-pane { display: flex; flex-direction: column; height: 100%; min-width: 0; &[inert] { opacity: 0.5 } }
.fl-view { position: relative; height: 100%; overflow: clip; background: var(--fl-sunken) }
.fl-view[data-playing]::after { content: ''; position: absolute; inset: 0; border: 2px solid var(--fl-good); pointer-events: none }
.fl-welcome { position: absolute; inset: auto 0 28px; width: max-content; max-width: 90%; margin: auto; padding: 7px 14px; border-radius: 6px; background: #1e2025e0; pointer-events: none }
.fl-failure { position: absolute; inset: 0; display: grid; place-content: center; gap: 10px; padding: 24px; background: var(--fl-sunken); white-space: pre-wrap; overflow-wrap: anywhere; h2 { font-size: 14px; font-weight: 600 } }
.fl-panes { flex: 1; min-height: 0 }
.fl-status { display: flex; flex: none; align-items: center; gap: 14px; height: 25px; padding: 0 10px 0 4px; border-top: 1px solid var(--fl-line); background: var(--fl-bar); color: var(--fl-dim); white-space: nowrap }
.fl-status .fl-button { height: 20px }
.fl-status progress { width: 120px; height: 8px }
.fl-problems { flex: none; max-height: 140px; overflow: auto; padding: 4px 0; border-top: 1px solid var(--fl-line) }
.fl-problems li { display: flex; gap: 7px; padding: 3px 12px; overflow-wrap: anywhere; svg { margin-top: 1px } }
.fl-dialog p + p { margin-top: 8px }
.fl-dialog p { overflow-wrap: anywhere }
.fl-code { width: 100%; height: min(420px, 60vh); padding: 8px; border: 1px solid var(--fl-line); border-radius: var(--fl-radius); background: var(--fl-sunken); white-space: pre; resize: none }
.fl-keys { columns: 2; column-gap: 36px }
.fl-keys section { break-inside: avoid; padding-bottom: 12px }
.fl-keys h3 { padding-bottom: 3px; margin-bottom: 3px; border-bottom: 1px solid var(--fl-line); font-weight: 600 }
.fl-keys div { display: flex; justify-content: space-between; gap: 12px; padding: 2px 0 }
.fl-keys dd { text-align: right }
.fl-icon-thing { color: #9db4d6 } .fl-icon-light { color: #f3cd6b } .fl-icon-effect { color: #f59a68 } .fl-icon-sound { color: #7fd6c2 }
.fl-icon-camera { color: #c4a5f5 } .fl-icon-nav { color: #6cc4ff } .fl-icon-physics { color: #8fd05f } .fl-icon-own { color: #f291c0 }`

const ADD = `
.fl-add-search { display: flex; position: sticky; top: -4px; z-index: 1; padding: 4px 0 6px; background: var(--fl-panel) }
.fl-add { height: min(470px, 68vh) }
.fl-add h3 { padding: 8px 2px 4px; color: var(--fl-dim); font-size: 10px; font-weight: 600; letter-spacing: 0.05em; text-transform: uppercase }
.fl-add [role='group'] > div { display: grid; grid-template-columns: repeat(auto-fill, minmax(150px, 1fr)); gap: 3px }
.fl-add [role='option'] {
  display: flex; align-items: center; gap: 7px; height: 26px; padding: 0 8px; border-radius: var(--fl-radius); background: var(--fl-bar); user-select: none; -webkit-user-select: none;
  &[aria-selected='true'] { background: var(--fl-selected); color: #fff }
}
.fl-add-about { display: flex; flex: 1; align-items: center; height: 2.8em; overflow: hidden; color: var(--fl-dim) }
.fl-shelf { display: grid; grid-template-columns: repeat(auto-fill, minmax(48px, 1fr)); gap: 4px }
.fl-shelf button {
  display: flex; flex-direction: column; align-items: center; gap: 2px; min-width: 0; padding: 6px 3px 3px; border-radius: var(--fl-radius); background: var(--fl-bar); font-size: 11px;
  &:hover { background: var(--fl-raised) }
  > span { max-width: 100% }
}
.fl-shelves { flex: none; max-height: 42%; overflow: auto; border-top: 1px solid var(--fl-line) }`

const FIELDS = `
.fl-title { gap: 7px; padding: 4px 10px; h2 { font-weight: 600 } .fl-badge { margin-left: auto } }
.fl-about { padding: 8px 10px; border-bottom: 1px solid var(--fl-line); > p:first-child { margin-bottom: 6px } }
.fl-properties { container-type: inline-size }
.fl-properties .fl-section-body, .fl-properties .fl-about { padding-right: 3px }
.fl-prop { display: grid; grid-template-columns: calc(clamp(96px, 39cqw, 170px) - var(--fl-indent, 0px)) minmax(0, 1fr) 18px; align-items: center; gap: 2px; min-height: 25px }
.fl-prop:has(> .fl-control > .fl-vector > :nth-child(3)) { grid-template-columns: minmax(calc(68px - var(--fl-indent, 0px)), max-content) minmax(120px, 1fr) 18px; > .fl-label { padding-right: 3px } }
.fl-label { display: flex; align-items: center; min-width: 0; overflow: hidden; color: var(--fl-dim); white-space: nowrap; text-align: left; small { margin-left: 4px; font-size: 10px; opacity: 0.7 } }
.fl-prop[data-set] > .fl-label { color: var(--fl-text) }
button.fl-label { height: 22px; margin-left: -4px; &[aria-expanded='true'] > svg { rotate: 90deg } }
.fl-control { display: flex; align-items: center; gap: 3px; min-width: 0 }
.fl-nested { --fl-indent: 11px; margin: 0 0 4px 3px; padding-left: 7px; border-left: 1px solid var(--fl-line) }
.fl-nested .fl-nested { --fl-indent: 22px }
.fl-vector { display: flex; flex: 1; gap: 3px; min-width: 0 }
.fl-entry, .fl-select { flex: 1; width: 0; height: 22px; border: 1px solid transparent; border-radius: var(--fl-radius); background: var(--fl-sunken); &:hover { border-color: var(--fl-line) } }
.fl-select { padding: 0 2px; text-overflow: ellipsis; option { color: var(--fl-text) } }
.fl-entry {
  display: flex; align-items: center; overflow: hidden; outline: none;
  > input { flex: 1; width: 0; height: 100%; padding: 0 5px; border: 0; background: none; outline: none; text-overflow: ellipsis }
  > input::placeholder { color: #7f8694 }
  > .fl-number:not(:focus) { cursor: ew-resize; touch-action: pan-y }
  > small { padding-right: 5px; color: var(--fl-dim); font-size: 10px }
  > i { width: 2px; height: 100% } > i + input { padding: 0 0 0 4px }
  > [data-axis='x'] { background: var(--fl-x) } > [data-axis='y'] { background: var(--fl-y) } > [data-axis='z'] { background: var(--fl-z) }
  &:has(:focus) { border-color: var(--fl-accent) }
  &:has([aria-invalid='true']) { border-color: var(--fl-bad) }
}
.fl-entry[data-unset], .fl-select[data-unset], .fl-summary { color: var(--fl-dim) }
.fl-summary { flex: 1; padding-left: 6px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis }
.fl-check { width: 14px; height: 14px; margin-right: auto; outline-offset: 1px; &[data-unset] { accent-color: #6b7280 } }
.fl-swatch {
  flex: none; width: 26px; height: 20px; padding: 0; border: 1px solid var(--fl-line); border-radius: var(--fl-radius); background: none;
  &::-webkit-color-swatch-wrapper { padding: 0 } &::-webkit-color-swatch { border: 0; border-radius: 3px } &::-moz-color-swatch { border: 0 }
}
.fl-mini {
  position: relative; display: flex; flex: none; align-items: center; justify-content: center; width: 18px; height: 20px; border-radius: var(--fl-radius); color: var(--fl-dim);
  > svg { width: 12px; height: 12px }
  &:hover { background: var(--fl-hover); color: var(--fl-text) }
}
.fl-kinds { > svg { width: 15px; height: 15px } > select { position: absolute; inset: 0; width: 100%; opacity: 0; color: var(--fl-text); background: var(--fl-bar) } &:has(:focus-visible) { outline: 1px solid var(--fl-accent) } }
.fl-complaint { margin: 1px 20px 4px 0; padding: 3px 7px; border-radius: var(--fl-radius); background: #ff80781c; color: var(--fl-bad); font-size: 11px; overflow-wrap: anywhere }
.fl-link { padding: 3px 0; color: var(--fl-accent) }`

export const EDITOR_CSS = LAYOUT + ADD + FIELDS
