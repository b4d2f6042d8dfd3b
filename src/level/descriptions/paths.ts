import type { ComponentDescriptions, FileType, PropDescription } from '../../contracts/descriptions.js'
import type { LevelNode } from '../tree.js'
import { descriptionOf, fieldOf } from './built-in.js'

/** `attribute` is the prop's dotted name. */
type Change = (path: string, file: FileType, attribute: string) => string

function mapValue(value: unknown, description: PropDescription | undefined, change: Change, name: string): unknown {
  if (!description) return value
  if (description.kind === 'path') return typeof value === 'string' ? change(value, description.file, name) : value
  if (description.kind === 'either') {
    const kinds = typeof value === 'string' ? ['path', 'text'] : Array.isArray(value) ? ['list'] : ['object', 'record']
    if (description.options.some((option) => option.kind === 'choice' && option.choices.includes(value as string)))
      return value
    return mapValue(
      value,
      description.options.find(({ kind }) => kinds.includes(kind)),
      change,
      name,
    )
  }
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) {
    if (description.kind !== 'list') return value
    const items = value.map((item) => mapValue(item, description.of, change, name))
    return items.every((item, i) => item === value[i]) ? value : items
  }
  if (description.kind !== 'object' && description.kind !== 'record') return value
  const given = value as Record<string, unknown>
  let result = given
  for (const key in given) {
    const field = description.kind === 'record' ? description.of : fieldOf(description.fields, key, given)
    const mapped = mapValue(given[key], field, change, name ? `${name}.${key}` : key)
    if (mapped !== given[key]) result = { ...result, [key]: mapped }
  }
  return result
}

/** A node's props with each path changed. What holds no changed path is the same object as before. */
export function mapPaths(
  { type, props }: Pick<LevelNode, 'type' | 'props'>,
  change: Change,
  components?: ComponentDescriptions,
): Record<string, unknown> {
  const fields = descriptionOf(type, components)?.props
  return fields ? (mapValue(props, { kind: 'object', fields }, change, '') as Record<string, unknown>) : props
}

export const hasScheme = (path: string): boolean => /^[a-z][a-z\d+.-]+:/i.test(path)

/** The URL that a file at `base` means by `path`. `base` may itself be relative, and then so is the result. */
export function resolvePath(path: string, base: string): string {
  if (hasScheme(path)) return path
  const given = path.replaceAll('\\', '/')
  if (/^(data|blob):/i.test(base)) return given
  const [, origin, folder] = /^((?:[a-z][a-z\d+.-]+:)?\/\/[^/?#]*|)([^?#]*\/|)/i.exec(base)!
  if (given.startsWith('//')) return given
  const [, file, query] = /^([^?#]*)(.*)/s.exec(given)!
  const whole = file.startsWith('/') ? file : (folder || (origin && '/')) + file
  const rooted = whole.startsWith('/')
  const parts: string[] = []
  for (const part of whole.split('/')) {
    if (part === '' || part === '.') continue
    if (part !== '..') parts.push(part)
    else if (parts.length > 0 && parts.at(-1) !== '..') parts.pop()
    else if (!rooted) parts.push(part)
  }
  return origin + (rooted ? '/' : '') + parts.join('/') + query
}

/** A node's props as its component takes them: with paths made into URLs, given the URL of the level. They are added to `named`. */
export const resolvePaths = (
  node: Pick<LevelNode, 'type' | 'props'>,
  levelUrl: string,
  components?: ComponentDescriptions,
  named?: Map<string, FileType>,
): Record<string, unknown> =>
  mapPaths(
    node,
    (path, file) => {
      const url = resolvePath(path, levelUrl)
      named?.set(url, file)
      return url
    },
    components,
  )
