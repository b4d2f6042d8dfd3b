import { ensureInstalled } from './install.js'
import { fail, runBin } from './run.js'

try {
  ensureInstalled()
} catch (error) {
  fail(error.message)
}
const args = ['dev', '--port', '6006', '--initial-path', '/story/samples-heist--play', '--no-version-updates']
const ok = runBin('storybook', [...args, ...process.argv.slice(2)], { env: { STORYBOOK_DISABLE_TELEMETRY: '1' } })
process.exitCode = ok ? 0 : 1
