import type { Problem, Problems } from '../formats/lua/problems.js'
import { bytesOf, type FileContent } from '../formats/scene-settings/read-scene-settings.js'
import type { XmlElement } from '../formats/xml/parse-xml.js'
import { metres, point, text } from './descriptions/common.js'
import { prop } from './descriptions/prop.js'
import { createPlaces } from './read-nodes.js'
import type { Place } from './tree.js'
import { PropReader } from './xml/read-props.js'
import { readRoot } from './xml/read-root.js'

export interface WorldLevel {
  /** Unique in its world. Default: its file's name without the extension, and `-2`, `-3`… where that is taken. */
  name: string
  /** As written, relative to the world's file. */
  src: string
  position: [number, number, number]
  /** In metres. Both distances are given, or neither is and the level is always loaded. */
  loadWithin?: number
  unloadBeyond?: number
  place?: Place
}

export interface WorldTree {
  name?: string
  levels: WorldLevel[]
}

export interface WorldReading {
  /** Without the levels that are bad. Undefined where the file cannot be read at all. */
  world: WorldTree | undefined
  problems: Problem[]
}

const LEVEL = {
  name: text,
  src: prop.required(prop.path('level')),
  position: point,
  loadWithin: metres,
  unloadBeyond: metres,
}

/** `unloadBeyond` over `loadWithin`, where a file gives only one. */
const USUAL_GAP = 1.25

function readDistances(
  { loadWithin, unloadBeyond }: Partial<WorldLevel>,
  at: number,
  problems: Problems,
): Partial<WorldLevel> {
  if (loadWithin === undefined)
    return unloadBeyond === undefined ? {} : { loadWithin: unloadBeyond / USUAL_GAP, unloadBeyond }
  if (unloadBeyond === undefined) return { loadWithin, unloadBeyond: loadWithin * USUAL_GAP }
  const both = `<level> has unloadBeyond="${unloadBeyond}" and loadWithin="${loadWithin}"`
  if (unloadBeyond === loadWithin)
    problems.warn(at, `${both}, so it will come and go at that distance. Make unloadBeyond greater.`)
  if (unloadBeyond >= loadWithin) return { loadWithin, unloadBeyond }
  problems.error(at, `${both}, so it would unload as soon as it loaded. Make unloadBeyond greater.`)
  return { loadWithin, unloadBeyond: loadWithin * USUAL_GAP }
}

function readLevels(root: XmlElement, problems: Problems, file: string): WorldLevel[] {
  const placeOf = createPlaces(file, problems.text)
  const written = new Set(root.children.map(({ attributes }) => attributes.name))
  const [lines, uses] = [new Map<string, number>(), new Map<string, number>()]

  function nameFor(src: string): string {
    const stem =
      src
        .replace(/[?#].*/s, '')
        .split(/[\\/]/)
        .at(-1)!
        .replace(/\.\w+$/, '') || 'level'
    for (let use = (uses.get(stem) ?? 0) + 1; ; use++) {
      const name = use > 1 ? `${stem}-${use}` : stem
      uses.set(stem, use)
      if (!written.has(name) && !lines.has(name)) return name
    }
  }

  return root.children.flatMap((element): WorldLevel[] => {
    const { start, children } = element
    if (element.name !== 'level') {
      problems.error(
        start,
        `a world holds only <level>, not <${element.name.slice(0, 80)}>. Did you mean <level>, or to put this in one's file?`,
      )
      return []
    }
    if (children.length > 0)
      problems.error(
        children[0].start,
        `a world's <level> cannot hold <${children[0].name}>. Put it in the file that src names.`,
      )
    const props: Partial<WorldLevel> | undefined = new PropReader(problems).read(element, LEVEL)
    if (!props?.src) return []
    const { src, position = [0, 0, 0] } = props
    const distances = readDistances(props, start, problems)
    const name = props.name || nameFor(src)
    if (lines.has(name)) {
      problems.error(start, `the level on line ${lines.get(name)} is also named "${name}". Give each its own name.`)
      return []
    }
    const place = placeOf(start)
    lines.set(name, place.line)
    return [{ name, src, position, ...distances, place }]
  })
}

/** Reads a world's XML. A bad file gives problems, and never throws. */
export function readWorld(content: FileContent, { file }: { file: string }): WorldReading {
  const { value, problems } = readRoot(bytesOf(content), file, 'world', (root, found): WorldTree => {
    const { name } = root.attributes
    return { ...(name !== undefined && { name }), levels: readLevels(root, found, file) }
  })
  return { world: value, problems }
}
