import fc from 'fast-check'
import { Actor, useEngine, useTask } from 'footlight'
import { consoleSink, createEngine } from 'footlight/core'
import { createReport, errorBoxSink, fileSink, Logging, reportToHtml, saveReport, titleSink } from 'footlight/editor'
import { JSDOM } from 'jsdom'
import { parseHTML } from 'linkedom'
import { readFileSync } from 'node:fs'
import { createRef, StrictMode } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'
import { filesIn, scratch, TRIANGLE } from './cli.js'
import { fakeClock } from './fake-clock.js'
import { logged, play, quiet } from './play.js'

const bare = () => quiet({ engine: createEngine() }).engine
const linesIn = (path) =>
  readFileSync(path, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => line.replace(/^\d{4}-\S+Z /, ''))

function page() {
  const { window } = new JSDOM('<title>My game</title><button id="play"></button>')
  vi.stubGlobal('document', window.document)
  onTestFinished(() => vi.unstubAllGlobals())
  return window
}

function Early() {
  const { log } = useEngine()
  log.removeSink(consoleSink)
  log.once('warn', 'early')
  return null
}

test('a log file is appended to, with what came before it once, and no message can forge an entry', async () => {
  const at = scratch({ 'game.log': 'yesterday\n' })
  const scene = (fileLevel) => (
    <StrictMode>
      <Early />
      <Logging file={at('game.log')} fileLevel={fileLevel} errorBox title />
    </StrictMode>
  )
  const game = await play(scene('debug'))
  await game.step(2)
  await game.rerender(scene('info'))
  game.engine.log.debug('too low')
  game.engine.log.info('a\u001b[2J\nERROR tick 0: b')
  expect(linesIn(at('game.log'))).toEqual([
    'yesterday',
    'WARN  tick 0: early',
    'INFO  tick 2: a\\u001b[2J',
    '    ERROR tick 0: b',
  ])
})

test('the error that takes the scene down reaches the file, with its stack', async () => {
  const path = scratch()('new/folder/game.log')
  function Broken({ broken }) {
    if (broken) throw new Error('No floor')
    return <Logging file={path} />
  }
  const console = vi.spyOn(globalThis.console, 'error').mockImplementation(() => {})
  onTestFinished(() => console.mockRestore())
  const game = await play(<Broken />)
  await expect(game.rerender(<Broken broken />)).rejects.toThrow('No floor')
  expect(linesIn(path).slice(0, 2)).toEqual([
    'ERROR tick 0: The scene threw while rendering: No floor',
    expect.stringMatching(/^ {4}at Broken/),
  ])
})

test.each(['', 'file/game.log', 'a\0b'])('the bad path %j is reported once, and the game runs on', (name) => {
  const engine = bare()
  engine.log.addSink(fileSink(scratch({ file: '' })(name)))
  engine.log.info('one')
  engine.log.info('two')
  expect(logged({ engine })).toEqual([expect.stringMatching(/Could not write the log file ".+" \(\w+\)\. Give/)])
})

test('bad props are named', async () => {
  const game = quiet(await play(null))
  await game.rerender(<Logging file="" title="warning" />)
  expect(logged(game)).toEqual([
    expect.stringContaining('<Logging> has title "warning". Give'),
    expect.stringContaining('The log file is "". Give a path'),
  ])
})

test('the box folds repeats, shows text as text, and keeps what was dismissed away', () => {
  const { document, KeyboardEvent } = page()
  const { log } = bare()
  log.addSink(errorBoxSink(), 'error')
  const alert = () => document.querySelector('[role=alert]')
  for (let i = 0; i < 3; i++) log.error('<b>Lost</b>')
  expect(alert().textContent).toBe('Error tick 0 ×3<b>Lost</b>')
  document.querySelector('#play').focus()
  alert().focus()
  alert().dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape', bubbles: true }))
  expect(document.activeElement.id).toBe('play')
  log.error('<b>Lost</b>')
  expect(alert()).toBeNull()
  for (let i = 0; i < 60; i++) log.error(`Fault ${i}.`)
  expect(alert().children).toHaveLength(50)
  expect(alert().textContent).toMatch(/Fault 0\..*Fault 59\./)
})

test('the title shows the latest message before the page’s own, which it gives back', () => {
  const { document } = page()
  const { log } = bare()
  const sink = titleSink()
  log.addSink(sink, 'warn')
  log.error('No   floor\nat all')
  expect(document.title).toBe('✖ No floor · My game')
  log.warn('Slow')
  expect(document.title).toBe('⚠ (2) Slow · My game')
  document.title = 'Level 2'
  log.error('Again')
  sink.clear()
  expect(document.title).toBe('Level 2')
})

test('a headless game writes a report as JSON and as a page, with the slow task first', async () => {
  const spend = fakeClock()
  const at = scratch({ 'rock.obj': TRIANGLE })
  const ref = createRef()
  function Slow() {
    const engine = useEngine()
    useTask({ name: 'quick', update: () => spend(1) })
    useTask({ name: 'slow', tick: () => spend(engine.tick === 6 ? 48 : 2) })
    return <Actor model="rock.obj" />
  }
  const game = await play([<Logging key="log" profile ref={ref} />, <Slow key="slow" />], { assets: at() })
  await game.step(10)
  saveReport(game.engine, at('out/report.json'))
  ref.current.saveReport(at('out/report.html'))
  expect(filesIn(at('out'))).toEqual(['report.html', 'report.json'])
  const report = JSON.parse(readFileSync(at('out/report.json'), 'utf8'))
  expect(report).toEqual({ ...createReport(game.engine), created: report.created })
  expect(report).toMatchObject({ version: 1, tick: 10, frames: { count: 10, medianMs: 3, p99Ms: 49, meanMs: 7.6 } })
  expect(report.tasks[0]).toMatchObject({ name: 'slow', ms: 6.6, worstMs: 48 })
  expect(report.loads).toMatchObject([{ url: 'rock.obj', kind: 'model', bytes: TRIANGLE.length }])
  const { document } = parseHTML(readFileSync(at('out/report.html'), 'utf8'))
  const firstRows = [...document.querySelectorAll('section > table tbody tr:first-child')].slice(0, 3)
  expect(firstRows.map((row) => [...row.children].slice(0, 3).map((cell) => cell.textContent))).toEqual([
    ['slow 48.0 ms', '7', '49.0 ms'],
    ['slow', '48.0 ms', '6.60 ms'],
    ['rock.obj model', '32 B', '0.00 ms'],
  ])
})

test('a report that cannot be written says why and leaves nothing behind', () => {
  const at = scratch({ 'taken.html/file': '' })
  expect(() => saveReport(bare(), at('report.txt'))).toThrow('ends in .html or .json')
  expect(() => saveReport(bare(), at('taken.html'))).toThrow('Could not write the report')
  expect(() => reportToHtml({ version: 2 })).toThrow('has version 2')
  expect(filesIn(at())).toEqual(['taken.html/file'])
})

test('any text in a report stays text', () => {
  const pieces = fc.constantFrom('<script>', '</td>', '<img src=x>', '&amp;', '"', "'", '<!--', '</style>', 'a')
  const staysText = (parts) => {
    const engine = bare()
    const text = parts.join('')
    engine.heaps.create(text)
    engine.log.warn(text)
    const html = reportToHtml(createReport(engine))
    const cells = [...JSDOM.fragment(html).querySelectorAll('td:first-child')]
    expect(cells.map((cell) => cell.textContent)).toEqual([text, `warn ${text}`])
    expect(html).not.toMatch(/<script|<img|NaN|undefined/)
  }
  fc.assert(fc.property(fc.array(pieces, { minLength: 1 }), staysText), { seed: 1, numRuns: 15 })
})

test('a name with a terminal escape in it reaches the console as text, and lines stay lines', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  createEngine().log.warn('The actor "\u001b[2Jcrate"\n\tis stuck')
  expect(warn.mock.calls).toEqual([['%s', '[footlight] The actor "\\u001b[2Jcrate"\n\tis stuck']])
})
