import { nodesOf } from './syntax.js'

const MARK = /\/\* glsl \*\/\s*$/
/** Spaces inside brackets and after commas. One before a bracket stays, since it tells a macro's body from its parameters. */
const PADDED = /([(,]) | (?=\))/g

/** Takes comments, indentation and padding out of the templates that are marked as GLSL. Each line keeps its number. */
export function bareGlsl(script) {
  if (!script.includes('/* glsl */')) return []
  const pieces = nodesOf('script.js', script)
    .filter(({ type, start }) => type === 'TemplateLiteral' && MARK.test(script.slice(0, start)))
    .flatMap(({ quasis }) => quasis)
  // A comment goes only with its line's end: one that runs on into a `${}` must still hide it.
  const bare = (text) =>
    text
      .replace(/ *\/\/.*(?=\r?\n)/g, '')
      .replace(/\n +/g, '\n')
      .replace(PADDED, '$1')
  return pieces.map(({ start, end }) => ({ start, end, text: bare(script.slice(start, end)) }))
}
