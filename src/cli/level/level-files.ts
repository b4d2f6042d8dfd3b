import { existsSync } from 'node:fs'
import { dirname, join, parse, relative } from 'node:path'
import { counted } from '../../formats/counted.js'
import type { Problem } from '../../formats/lua/problems.js'
import { hasScheme, mapPaths } from '../../level/descriptions/paths.js'
import { levelFormat } from '../../level/read-format.js'
import { readLevel, type LevelReading } from '../../level/read-level.js'
import { readWorld, type WorldReading } from '../../level/read-world.js'
import { SCENE_KEYS } from '../../level/settings/read-tree.js'
import type { Place } from '../../level/tree.js'
import { writeLevel } from '../../level/write-level.js'
import { FileErrors, type Input } from '../file-kind.js'
import { checkAnimationNames } from './animation-names.js'
import { checkJointEnds } from './joint-ends.js'
import { everyNode } from './nodes.js'

type Reading = Partial<LevelReading & WorldReading> & { problems: Problem[] }

const SHOWN_KEYS = 10

function read({ data, path: file, game }: Input): Reading {
  const bytes = new Uint8Array(data)
  return levelFormat(bytes) === 'world' ? readWorld(bytes, { file }) : readLevel(bytes, { file, ...game })
}

/** Throws unless it has no errors. */
export function readStrictly(input: Input): Reading {
  const reading = read(input)
  const errors = reading.problems.filter(({ level }) => level === 'error')
  if (errors.length > 0)
    throw new FileErrors(
      `it has ${counted(errors.length, 'error')}`,
      errors.map(({ message }) => message),
    )
  for (const { message } of reading.problems) input.warn(message)
  return reading
}

export function checkLevel(input: Input): Problem[] {
  const { tree, world, problems } = read(input)
  const at = (place?: Place): string => (place ? `${place.file}:${place.line}:${place.column}` : input.path)
  for (const { src, place } of world?.levels ?? [])
    input.refer({ path: src, file: 'level', by: `${at(place)} <level> has src` })
  for (const node of everyNode(tree?.nodes ?? [])) {
    mapPaths(
      node,
      (path, file, attribute) => {
        input.refer({ path, file, by: `${at(node.place)} <${node.type}> has ${attribute}` })
        return path
      },
      input.game.components,
    )
  }
  if (tree) {
    const { components } = input.game
    const scope = tree.name ?? parse(input.path).name
    input.defer((modelAt) =>
      [...checkAnimationNames(tree.nodes, modelAt, components), ...checkJointEnds(tree.nodes, scope, components)].map(
        ({ level, node, fault }) => ({ level, message: `${at(node.place)} <${node.type}> has ${fault}` }),
      ),
    )
  }
  return problems
}

export function convertLevel(input: Input, to: string): Uint8Array {
  const { tree, settings } = readStrictly(input)
  if (!tree) throw new Error('a world has only one form. Convert its levels one by one')
  const [from, into] = [dirname(input.path), dirname(to)]
  const { components } = input.game
  const follow = (path: string): string => {
    if (hasScheme(path) || /^[\\/]/.test(path) || existsSync(join(into, path)) || !existsSync(join(from, path)))
      return path
    return relative(into, join(from, path)).replaceAll('\\', '/')
  }
  for (const node of everyNode(tree.nodes)) node.props = mapPaths(node, follow, components)
  const lost = settings?.keys.filter((key) => !SCENE_KEYS.includes(key)) ?? []
  if (lost.length > 0) {
    const keys =
      lost
        .slice(0, SHOWN_KEYS)
        .map((key) => `{${key}}`)
        .join(', ') + (lost.length > SHOWN_KEYS ? ' and more' : '')
    input.warn(`a level has no place for ${keys}. Keep the settings file if the game reads them.`)
  }
  return writeLevel(tree, { components, original: settings ? undefined : input.data })
}
