import { chmodSync, existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { compile } from './compile.js'
import { embedRecast, embedWatlas } from './embed-wasm.js'
import { root } from './run.js'

const bin = join(root, 'dist/drivers/bin.js')

// The first `npx footlight` in a clone runs "prepare". If that build failed, npx would never run the command again.
if (process.env.npm_command === 'exec' && process.env.npm_lifecycle_event === 'prepare' && existsSync(bin))
  process.exit()

// tsc leaves behind the output of files that have since been deleted.
rmSync(join(root, 'dist'), { recursive: true, force: true })
// The sources go inside the maps, because the package does not hold them.
if (!compile(join(root, 'dist'), ['--sourceMap', '--inlineSources'])) process.exit(1)
embedWatlas(join(root, 'dist'))
embedRecast(join(root, 'dist'))
// npm marks the command as executable only when it links it, and a link outlives many builds.
chmodSync(bin, 0o755)
