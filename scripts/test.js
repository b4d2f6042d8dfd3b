import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { startNode } from './background.js'
import { ensureChromium } from './chromium.js'
import { ensureInstalled } from './install.js'
import { binOf, fail, root, runBin } from './run.js'
import { planTests, tally } from './test-plan.js'

let plan
try {
  plan = planTests(process.argv.slice(2))
} catch (error) {
  fail(`${error.message}\nUsage: npm test -- [STAGE...] [--shard=1/3] [--grep=TITLE] [--update]`)
}
try {
  ensureInstalled()
} catch (error) {
  fail(`${error.message}\n0 passed, 1 failed`)
}

// tsc and the linter's type checker are written in Go, and by default spend much of their time collecting garbage.
process.env.GOGC ??= '300'

const scratch = mkdtempSync(join(tmpdir(), 'footlight-test-'))
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }))
const readReport = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined)
const option = (name, value) => (value ? [`--${name}=${value}`] : [])

// These mostly wait or use one core, so they run beside the earlier stages.
const browserNeeds = plan.stages.includes('browser')
  ? [
      startNode(['scripts/get-chromium.js'], join(scratch, 'chromium.log')),
      // StrictMode and React's warnings exist only in development.
      startNode([binOf('storybook'), 'build', '--loglevel', 'warn'], join(scratch, 'storybook.log'), {
        NODE_ENV: 'development',
      }),
    ]
  : []

const stages = {
  format: () => tally(runBin('oxfmt', ['--check'])),
  lint: () => tally(runBin('oxlint', ['--type-aware', '--deny-warnings'])),

  async types() {
    const ok = runBin('typescript', [], { command: 'tsc' })
    const { checkSnippets, readManual } = await import('./snippets/check-snippets.js')
    const { checkDeclarations } = await import('./check-declarations.js')
    const errors = [...checkSnippets(readManual()), ...checkDeclarations()]
    for (const error of errors) console.error(error)
    return tally(ok && errors.length === 0)
  },

  async imports() {
    const { checkImports, readSources } = await import('./import-rules.js')
    const { findDeadExports, NEIGHBOURS } = await import('./dead-exports.js')
    const sources = readSources(root)
    const everything = new Map([...sources, ...readSources(root, NEIGHBOURS)])
    const violations = [...checkImports(sources), ...findDeadExports(everything)]
    for (const violation of violations) console.error(violation)
    return tally(violations.length === 0)
  },

  unit() {
    const path = join(scratch, 'vitest.json')
    const reporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${path}`]
    const filters = [...option('shard', plan.shard), ...option('testNamePattern', plan.grep)]
    const ok = runBin('vitest', ['run', ...reporters, ...filters])
    const report = readReport(path)
    return tally(ok, report && { passed: report.numPassedTests, failed: report.numFailedTests })
  },

  async browser() {
    if ((await Promise.all(browserNeeds.map((finish) => finish()))).includes(false)) return tally(false)
    const CHROMIUM = await ensureChromium()
    const path = join(scratch, 'playwright.json')
    const filters = [...option('shard', plan.shard), ...option('grep', plan.grep)]
    const update = option('update-snapshots', plan.update && 'changed')
    const ok = runBin('@playwright/test', ['test', '--reporter=list,json', ...filters, ...update], {
      command: 'playwright',
      env: { CHROMIUM, PLAYWRIGHT_JSON_OUTPUT_FILE: path },
    })
    const stats = readReport(path)?.stats
    return tally(ok, stats && { passed: stats.expected, failed: stats.unexpected + stats.flaky })
  },
}

const results = []
for (const name of plan.stages) {
  console.log(`\n── ${name}`)
  const start = performance.now()
  let result
  try {
    result = await stages[name]()
  } catch (error) {
    console.error(error.message)
    result = tally(false)
  }
  results.push({ name, seconds: Math.round((performance.now() - start) / 1000), ...result })
}

console.log()
for (const { name, seconds, failed } of results) console.log(`${failed ? '✗' : '✓'} ${name.padEnd(8)} ${seconds} s`)
const total = (key) => results.reduce((sum, result) => sum + result[key], 0)
console.log(`${total('passed')} passed, ${total('failed')} failed`)
process.exitCode = total('failed') > 0 ? 1 : 0
