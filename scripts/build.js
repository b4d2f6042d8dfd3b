import { chmodSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { root, runBin } from './run.js'

// tsc leaves behind the output of files that have since been deleted.
rmSync(join(root, 'dist'), { recursive: true, force: true })
if (!runBin('typescript', ['-p', 'tsconfig.build.json'], { command: 'tsc' })) process.exit(1)
// npm marks the command as executable only when it links it, and `npx footlight` here outlives many builds.
chmodSync(join(root, 'dist/src/cli/bin.js'), 0o755)
