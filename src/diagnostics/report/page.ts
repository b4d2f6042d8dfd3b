import { describe } from '../../formats/describe.js'
import { SECTIONS } from '../frame-history.js'
import { frameGraph } from './graph.js'
import { count, markup, size, time, type Content, type Markup } from './markup.js'
import type { Report } from './report.js'
import { STYLE } from './style.js'
import * as tables from './tables.js'

const key = (colour: string, text = colour): Markup =>
  markup`<small class="key"><i class="${colour}"></i>${text}</small>`

const section = (title: string, note: Content, body: Markup, style = ''): Markup =>
  markup`<section class="${style}"><h2>${title}${note}</h2>${body}</section>\n`

function headline({ frames, worstFrames, stats, heaps, leaks }: Report): Markup {
  const measured = (ms: number | undefined): string => (frames.count > 0 ? time(ms ?? 0) : '–')
  const figures: Record<string, Content> = {
    'Median frame': measured(frames.medianMs),
    '99th percentile': measured(frames.p99Ms),
    'Worst frame': measured(worstFrames.at(0)?.ms),
    'Draw calls': count(stats.drawCalls),
    Triangles: count(stats.triangles),
    Lights: count(stats.lights),
    'On the heaps': size(heaps.reduce((sum, { bytes }) => sum + bytes, 0)),
    Leaks: markup`<span class="${leaks.length > 0 && 'error'}">${count(leaks.length)}</span>`,
  }
  const cards = Object.entries(figures).map(([name, value]) => markup`<div><dt>${name}</dt><dd>${value}</dd></div>`)
  return markup`<dl class="wide">${cards}</dl>\n`
}

/** A report as one page, which has no scripts and fetches nothing. */
export function reportToHtml(report: Report): string {
  if (report?.version !== 1) {
    const advice = report?.version > 1 ? 'Upgrade Footlight.' : 'Give what createReport returns.'
    throw new TypeError(`The report has version ${describe(report?.version)}, not 1. ${advice}`)
  }
  const { frames, created, tick } = report
  const means = SECTIONS.map((name) => key(name, `${name} ${time(frames.sections[name])}`))
  const sections = [
    frames.count > 0 && section('Frame time', means, frameGraph(frames), 'wide'),
    section('Worst frames', '', tables.worstFrames(report)),
    section('Slowest tasks', markup`<small>in a frame</small>`, tables.tasks(report)),
    section('Load times', [key('reading'), key('decoding')], tables.loads(report)),
    section('Shader compiles', [key('blocking'), key('background')], tables.compiles(report)),
    section('Leaks', '', tables.leaks(report)),
    section('Heaps', '', tables.heaps(report)),
    section('Warnings and errors', '', tables.problems(report), 'wide'),
  ]
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Footlight report</title>
<style>${STYLE}</style>
</head>
<body>
<header><h1>Footlight report</h1><p>${created.slice(0, 16).replace('T', ' ')} UTC · tick ${count(tick)} · ${count(frames.count)} frames measured · times are the main thread’s</p></header>
<main>
${headline(report)}${sections}</main>
</body>
</html>
`.text
}
