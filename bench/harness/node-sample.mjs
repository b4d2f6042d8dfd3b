// One sample of a contender that needs no browser: node --expose-gc node-sample.mjs <module URL> <settings as JSON>
import { once } from 'node:events'
import { measure } from './measure.mjs'

const [url, json] = process.argv.slice(2)
const settings = JSON.parse(json)
const { default: setUp } = await import(url)
const pass = () => {
  process.send('pass')
  return once(process, 'message')
}
process.send(await measure(setUp, settings, undefined, settings.passes ? pass : undefined), () => process.exit())
