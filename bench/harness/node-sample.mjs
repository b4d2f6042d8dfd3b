// One sample of a contender that needs no browser: node --expose-gc node-sample.mjs <module URL> <settings as JSON>
import { measure } from './measure.mjs'

const [url, settings] = process.argv.slice(2)
const { default: setUp } = await import(url)
process.send(await measure(setUp, JSON.parse(settings)), () => process.exit())
