import { describe } from '../formats/describe.js'
import { hint } from '../formats/hint.js'
import type { Report, Rules } from './prop-rules.js'

/** For an object of options, whose misspelt keys no component would otherwise notice. */
export function reportUnknown(rules: Rules, options: object, report: Report): void {
  for (const [name, value] of Object.entries(options)) {
    if (value !== undefined && !Object.hasOwn(rules, name))
      report(`the unknown option ${describe(name)}. ${hint(name, Object.keys(rules))}`)
  }
}
