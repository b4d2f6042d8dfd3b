import { dirname, join, relative } from 'node:path'
import type { Baker, BakePart } from '../contracts/baker.js'
import { toError } from '../formats/describe.js'
import { hasScheme } from '../level/descriptions/paths.js'
import { levelFormat } from '../level/read-format.js'
import { readLevel } from '../level/read-level.js'
import { readWorld } from '../level/read-world.js'
import type { LevelNode } from '../level/tree.js'
import { siteOf, targetsOf } from './bake-targets.js'
import type { Command } from './command.js'
import { readWhole, sentenceOf, writeWhole } from './files.js'
import { COMPONENTS_FLAG, loadGameModule, type GameModule } from './game-module.js'
import { sizeOf, type Terminal } from './terminal.js'

/** Loads what mounts a level. */
export type LoadBaker = () => Promise<Baker>

const ELEMENTS = { lightmap: 'Lightmap', navmesh: 'NavMesh' }
/** A log gets a line each time that this much more is done. */
const LOGGED_STEP = 0.25

const hasPart = ({ type, children }: LevelNode): boolean =>
  Object.values(ELEMENTS).includes(type) || children.some(hasPart)

async function bakerFrom(load: LoadBaker): Promise<Baker> {
  try {
    return await load()
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw error
    const reason = toError(error).message
    throw new Error(`baking needs react and @react-three/fiber. Install them beside footlight.\n${reason}`, {
      cause: error,
    })
  }
}

/** What to do with a world: a command for each of its levels. */
function adviceOnWorld(file: string, content: Uint8Array): string {
  const sources = readWorld(content, { file }).world?.levels.map(({ src }) => src) ?? []
  const paths = sources
    .filter((src) => !hasScheme(src) && !src.startsWith('//'))
    .map((src) => relative('', join(src.startsWith('/') ? siteOf(file).root : dirname(file), src)))
  const commands = [...new Set(paths)].map((path) => `\n  footlight bake ${/\s/.test(path) ? `"${path}"` : path}`)
  return `it is a world, and bake takes one level. Bake each level that it lists${commands.length > 0 ? ':' : '.'}${commands.join('')}`
}

async function bake(level: string, game: GameModule, load: LoadBaker, terminal: Terminal): Promise<boolean> {
  const content = new Uint8Array(await readWhole(level))
  if (levelFormat(content) === 'world') {
    terminal.complain(`${level}: ${adviceOnWorld(level, content)}`.split('\n'))
    return false
  }
  const { tree, problems } = readLevel(content, { file: level, ...game })
  if (problems.length > 0) terminal.complain(problems.map(({ message }) => message))
  if (!tree || problems.some((problem) => problem.level === 'error')) return false

  const whole = !tree.nodes.some(hasPart)
  let targets = new Map<BakePart, string>()
  const logged = new Map<BakePart, number>()
  terminal.status(`Loading ${level}`)
  const baker = await bakerFrom(load)
  const files = await baker({
    ...siteOf(level),
    components: game.components,
    whole,
    onParts: async (parts) => void (targets = await targetsOf(level, parts)),
    onProgress(part, share) {
      const text = `Baking ${targets.get(part)}: ${Math.floor(share * 100)}%`
      const step = Math.floor(share / LOGGED_STEP)
      if (terminal.redraws) terminal.status(text)
      else if (step !== logged.get(part)) terminal.complain(text)
      logged.set(part, step)
    },
    warn: (message) => terminal.complain(`${level}: warning: ${message}`),
  })
  const empty = [...targets.keys()].find((part) => !files.has(part))
  if (whole ? files.size === 0 : empty) {
    const where = whole || !empty ? 'it' : `its <${ELEMENTS[empty.kind]}>`
    throw new Error(`${where} has nothing to bake. Give the actors that never move static="true".`)
  }

  for (const [part, bytes] of files) {
    const path = targets.get(part)!
    await writeWhole(path, bytes).catch((error: unknown) => {
      throw new Error(`${path} could not be written: ${sentenceOf(error)}`)
    })
    const advice = part.src ? '' : ` Name it in the src of ${whole ? 'a' : 'the'} <${ELEMENTS[part.kind]}>.`
    terminal.print(`Wrote ${path}, ${sizeOf(bytes.length)}.${advice}`)
  }
  return true
}

export const bakeCommand = (load: LoadBaker): Command => ({
  name: 'bake',
  summary: 'Write a level’s lightmap and navmesh',
  operands: { LEVEL: 'A level in XML' },
  flags: COMPONENTS_FLAG,
  notes: [
    'Each <Lightmap> and <NavMesh> goes to the file that its src names, or else beside the level.',
    'A level with neither is baked as a whole. Nothing is written unless every bake succeeds.',
  ],
  examples: ['public/hall.xml'],
  async run([level], flags, terminal) {
    const game = await loadGameModule(flags)
    try {
      return await bake(level, game, load, terminal)
    } catch (error) {
      terminal.complain(`${level}: ${sentenceOf(error)}`.split('\n'))
      return false
    }
  },
})
