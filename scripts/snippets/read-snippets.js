const FENCE = /^( *)(`{3,})(\w*)/
const FILE_NAME = /^\/\/ ((?:[\w.[\]-]+\/)*[\w.[\]-]+\.tsx?)(?![\w.])/

/** A page's ts and tsx blocks. `line` is that of the first line of code; `file` is named by a comment on it. */
export function readSnippets(page, text) {
  const snippets = []
  let open
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    const [, indent, ticks, language] = FENCE.exec(line) ?? []
    if (!open) {
      if (ticks) open = { indent, ticks, language, line: index + 2, lines: [] }
    } else if (ticks?.length >= open.ticks.length && !language) {
      if (/^(tsx?|typescript)$/.test(open.language)) {
        const code = open.lines.join('\n')
        snippets.push({ page, line: open.line, jsx: open.language === 'tsx', file: FILE_NAME.exec(code)?.[1], code })
      }
      open = undefined
    } else open.lines.push(line.startsWith(open.indent) ? line.slice(open.indent.length) : line)
  }
  if (open) throw new Error(`${page}:${open.line - 1}: this block of code is never closed.`)
  return snippets
}
