const COLOR = 'var(--hud-color, #f6f1e7)'
const ACCENT = 'var(--hud-accent, #ffb454)'
const PANEL = 'var(--hud-panel, rgb(16 18 26 / 0.82))'
const BORDER = '1px solid var(--hud-border, rgb(255 255 255 / 0.16))'
const RADIUS = 'var(--hud-radius, 8px)'

export const classes = (own: string, theirs?: string): string => (theirs ? `${own} ${theirs}` : own)

// Every selector is in :where(), which has no specificity, so that any rule of the game's wins.

export const BAR_CSS = `
:where(.fl-bar) { display: grid; grid-template-columns: 1fr auto; gap: 5px 12px; width: 200px; max-width: 100%;
  color: ${COLOR}; font-size: 0.8125em; font-weight: 600; text-shadow: 0 1px 2px #000c; font-variant-numeric: tabular-nums }
:where(.fl-track) { grid-column: 1 / -1; height: 10px; overflow: hidden; border: ${BORDER}; border-radius: ${RADIUS}; background: ${PANEL} }
:where(.fl-fill) { display: block; height: 100%; border-radius: inherit; forced-color-adjust: none;
  background: linear-gradient(#fff3, #0002), ${ACCENT}; transition: width 0.15s ease-out }
@media (prefers-reduced-motion) { :where(.fl-fill) { transition: none } }
`

export const HUD_CSS = `${BAR_CSS}
:where(.fl-hud) { position: absolute; inset: 0; color: ${COLOR}; font-family: var(--hud-font, inherit); line-height: 1.3; accent-color: ${ACCENT};
  user-select: none; -webkit-user-select: none }
:where(.fl-hud :is(button, a[href], input, select, textarea, label, summary, dialog, [tabindex], [contenteditable], [role=button])) { pointer-events: auto }
:where(.fl-hud :is(input, textarea)) { user-select: text; -webkit-user-select: text }
.fl-hud :where(:focus-visible) { outline: 2px solid ${ACCENT}; outline-offset: 2px }
:where(.fl-anchor) { position: absolute; display: flex; flex-direction: column; gap: 10px; text-shadow: 0 1px 2px #000c;
  inset: var(--hud-margin, 20px); padding: env(safe-area-inset-top) env(safe-area-inset-right) env(safe-area-inset-bottom) env(safe-area-inset-left) }
:where(.fl-crosshair) { position: absolute; left: 50%; top: 50%; translate: -50% -50%; overflow: visible; filter: drop-shadow(0 0 1px #000) }
:where(.fl-crosshair[data-active]) { color: ${ACCENT} }
:where(.fl-button) { min-height: 40px; padding: 8px 18px; border: ${BORDER}; border-radius: ${RADIUS}; background: ${PANEL};
  color: inherit; font: inherit; font-weight: 600; cursor: pointer; touch-action: manipulation }
:where(.fl-menu .fl-button) { background: rgb(255 255 255 / 0.07) }
:where(.fl-button:enabled:hover, .fl-menu .fl-button:focus) { border-color: ${ACCENT}; color: ${ACCENT} }
:where(.fl-button:enabled:active) { translate: 0 1px }
:where(.fl-button:disabled) { opacity: 0.5; cursor: default }
:where(.fl-pin) { position: absolute; left: 0; top: 0; will-change: transform }
:where(.fl-label) { padding: 4px 10px; border: ${BORDER}; border-radius: ${RADIUS}; background: ${PANEL}; font-size: 0.875em; font-weight: 600; white-space: nowrap }
:where(.fl-label .fl-bar) { width: 96px; margin: 2px 0 }
:where(.fl-backdrop) { position: absolute; inset: 0; z-index: 1; display: grid; place-items: center; padding: 16px; overflow: auto;
  background: var(--hud-backdrop, rgb(6 8 14 / 0.55)); pointer-events: auto }
:where(.fl-menu) { display: flex; flex-direction: column; gap: 10px; box-sizing: border-box; width: 300px; max-width: 100%; padding: 24px;
  border: ${BORDER}; border-radius: calc(${RADIUS} * 1.75); background: ${PANEL}; box-shadow: 0 18px 50px #0009;
  backdrop-filter: blur(12px); -webkit-backdrop-filter: blur(12px) }
:where(.fl-menu > p) { margin: 0 0 6px; line-height: 1.45; text-align: center }
:where(.fl-title) { margin: 0 0 8px; font-size: 1.5em; font-weight: 600; text-align: center }
`
