import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { root, runBin } from './run.js'

// tsc leaves behind the output of files that have since been deleted.
rmSync(join(root, 'dist'), { recursive: true, force: true })
process.exitCode = runBin('typescript', ['-p', 'tsconfig.build.json'], { command: 'tsc' }) ? 0 : 1
