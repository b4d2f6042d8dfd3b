import { fileNameOf } from '../../src/editing/file-names.js'
import type { Bundle } from './bundle-page.js'
import type { PageSettings } from './protocol.js'

const STYLE = `html, body, #editor { height: 100%; margin: 0; background: #1b1d21; color: #d7dae0 }
main[role=alert] { max-width: 110ch; margin: auto; padding: 48px 24px; font: 15px/1.5 system-ui, sans-serif }
main[role=alert] h1 { font-size: 20px }
main[role=alert] pre { padding: 16px; overflow: auto; background: #111317; color: #ffb4ab; border-radius: 6px }`

const escaped = (text: string): string => text.replaceAll(/[&<>"]/g, (each) => `&#${each.charCodeAt(0)};`)

export function pageHtml({ entry, error = '' }: Bundle, settings: PageSettings): string {
  const body = entry
    ? `<div id="editor" data-settings="${escaped(JSON.stringify(settings))}"></div>
<script type="module" src="${entry}"></script>`
    : `<main role="alert"><h1>${escaped(settings.module ?? 'The editor')} does not compile</h1>
<pre>${escaped(error)}</pre><p>Mend it, and reload this page. Unsaved edits are kept.</p></main>`
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(fileNameOf(settings.src))} – Footlight</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
${body}
</html>
`
}
