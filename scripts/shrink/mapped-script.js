import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { decode, encode } from '@jridgewell/sourcemap-codec'
import { applyEdits } from './syntax.js'

const lineStartsOf = (text) => [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)]

/** A map's segments in order, each with its offset `at` in the script and the `origin` that it points to. */
function marksOf(text, { mappings, names }) {
  const starts = lineStartsOf(text)
  return decode(mappings).flatMap((segments, line) =>
    segments.map(([column, ...rest]) => ({
      at: starts[line] + column,
      origin: rest.slice(0, 3),
      name: names[rest[3]],
    })),
  )
}

/** Where the marks are after the edits. One inside an edit is lost, and one at its start takes its `name`. */
function moved(marks, edits) {
  const sorted = edits.toSorted((a, b) => a.start - b.start)
  let [next, shift] = [0, 0]
  return marks.flatMap((mark) => {
    for (let edit; (edit = sorted[next]) && edit.end <= mark.at; next++)
      shift += edit.text.length - (edit.end - edit.start)
    const { start = Infinity, name } = sorted[next] ?? {}
    if (start < mark.at) return []
    return { ...mark, at: mark.at + shift, name: (start === mark.at && name) || mark.name }
  })
}

function mappingsOf(text, marks) {
  const starts = lineStartsOf(text)
  const names = [...new Set(marks.flatMap(({ name }) => name ?? []))]
  const lines = starts.map(() => [])
  let line = 0
  for (const { at, origin, name } of marks) {
    while (starts[line + 1] <= at) line++
    lines[line].push([at - starts[line], ...origin, ...(name ? [names.indexOf(name)] : [])])
  }
  return { names, mappings: encode(lines) }
}

/** A compiled script. If it has a source map beside it, that stays true as it is edited. */
export class MappedScript {
  constructor(file) {
    this.file = file
    this.text = readFileSync(file, 'utf8')
    this.map = existsSync(`${file}.map`) ? JSON.parse(readFileSync(`${file}.map`, 'utf8')) : undefined
    this.marks = this.map ? marksOf(this.text, this.map) : []
  }

  /** Takes what `applyEdits` takes. An edit that renames something gives the old `name`, for stack traces and debuggers. */
  edit(edits) {
    if (edits.length === 0) return
    this.text = applyEdits(this.text, edits)
    this.marks = moved(this.marks, edits)
  }

  save() {
    writeFileSync(this.file, this.text)
    if (this.map)
      writeFileSync(`${this.file}.map`, JSON.stringify({ ...this.map, ...mappingsOf(this.text, this.marks) }))
  }
}
