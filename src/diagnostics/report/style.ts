import { Markup } from './markup.js'

export const STYLE = new Markup(`
:root { color-scheme: dark; --dim: #9aa3b2; --line: #2a2e38 }
* { box-sizing: border-box }
body { max-width: 1400px; margin: 0 auto; padding: 18px 24px 40px; background: #121419; color: #e6e8ee;
  font: 13px/1.45 Inter, system-ui, sans-serif; font-variant-numeric: tabular-nums }
header { display: flex; flex-wrap: wrap; gap: 4px 14px; align-items: baseline; margin-bottom: 12px }
h1 { margin: 0; font-size: 20px; font-weight: 650 }
h2 { display: flex; flex-wrap: wrap; gap: 2px 12px; align-items: baseline; margin: 0 0 6px; font-size: 14px; font-weight: 600 }
header p, small, .empty, summary, dt, th { margin: 0; color: var(--dim); font-size: 12px; font-weight: 400 }
main { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 12px }
section, dl div { padding: 11px 14px; border: 1px solid var(--line); border-radius: 8px; background: #191c23 }
section { overflow-x: auto }
.wide { grid-column: 1 / -1 }
dl { display: grid; grid-template-columns: repeat(auto-fit, minmax(130px, 1fr)); gap: 12px; margin: 0 }
dl div { padding-block: 8px }
dd { margin: 0; font-size: 20px; font-weight: 600 }
table { width: 100%; min-width: 480px; border-collapse: collapse; table-layout: fixed }
th, td { padding: 3px 0 3px 10px; text-align: left; overflow-wrap: anywhere }
th:first-child, td:first-child { padding-left: 0 }
td { border-top: 1px solid var(--line); white-space: pre-wrap }
.number { width: 76px; text-align: right }
.chart { width: 18% }
summary { padding-top: 4px; cursor: pointer }
.bar { display: flex; height: 8px; overflow: hidden; border-radius: 2px; background: #232731 }
i { background: var(--colour) }
.key { display: inline-flex; gap: 5px; align-items: center }
.key i { width: 8px; height: 8px; border-radius: 2px }
.graph { position: relative; margin-left: 56px }
.graph small { position: absolute; right: 100%; padding-right: 8px; white-space: nowrap; translate: 0 -50% }
svg { display: block; width: 100%; height: 96px; margin: 12px 0 6px }
path { fill: var(--colour) }
line { stroke: #ffffff26; vector-effect: non-scaling-stroke }
.error { color: #ff8585 } .warn { color: #f5c05e }
.input { --colour: #8d96a8 } .tick, .reading { --colour: #5b9dff } .commit, .background { --colour: #b48cff }
.update { --colour: #4fd1c5 } .preRender { --colour: #8fd460 } .draw, .decoding, .blocking { --colour: #f5b24e }
.render { --colour: #ff8a65 } .postRender { --colour: #f078b4 }
@media (max-width: 1000px) { main { grid-template-columns: minmax(0, 1fr) } }
`)
