import { ensureChromium } from './chromium.js'
import { fail } from './run.js'

await ensureChromium().catch((error) => fail(error.message))
