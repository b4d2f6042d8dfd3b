import { readProp, rule, type Report } from './prop-rules.js'

const URL_RULE = /* @__PURE__ */ rule<string | undefined>(
  undefined,
  'a URL, or leave it out',
  (value) => typeof value === 'string' && value !== '',
)

/** An optional `src`. Null is the same as none, and so is what is no URL, which is reported. */
export const readSrc = (given: unknown, report: Report): string | undefined =>
  readProp('src', given ?? undefined, URL_RULE, report)
