import type { FileType } from '../contracts/descriptions.js'
import { describe } from '../formats/describe.js'
import type { Problem } from '../formats/lua/problems.js'
import { levelFormat } from '../level/read-format.js'
import type { ModelNames, Reference } from './file-kind.js'
import { openFile, type Opened } from './file-kinds.js'
import { identityOf, sentenceOf } from './files.js'
import type { GameModule } from './game-module.js'
import { GRAPH } from './graph/graph-kind.js'
import { LEVEL } from './level/level-kind.js'
import { MODEL } from './model/model-kind.js'
import { checkAsset, createLocator } from './named-files.js'

const KINDS = { model: MODEL, graph: GRAPH, level: LEVEL, world: LEVEL }

export const failure = (path: string, error: unknown): Problem => ({
  level: 'error',
  message: `${path}: ${sentenceOf(error)}`,
})

function typeOf({ kind, input }: Opened): FileType {
  if (kind === LEVEL) return levelFormat(new Uint8Array(input.data)) === 'world' ? 'world' : 'level'
  return kind === MODEL ? 'model' : 'graph'
}

/** Checks files and all that they name, each once. */
export class Checker {
  /** What each file turned out to be, by its identity. */
  readonly seen = new Map<string, FileType | undefined>()
  private readonly open = new Set<string>()
  /** By identity. */
  private readonly models = new Map<string, ModelNames | undefined>()
  private readonly locate = createLocator()

  constructor(
    private readonly game: GameModule,
    private readonly report: (problem: Problem) => void,
    private readonly starting: (path: string) => void,
  ) {}

  /** `wanted` is what the file that names it takes it for. Throws where it cannot be that. A model gives its names. */
  async check(path: string, wanted?: FileType): Promise<ModelNames | undefined> {
    const identity = (await identityOf(path)) ?? path
    if (this.open.has(identity)) throw new Error('it leads back to this level, which would load for ever. Remove it')
    if (!this.seen.has(identity)) {
      this.seen.set(identity, undefined)
      this.starting(path)
      const kind = wanted && KINDS[wanted as keyof typeof KINDS]
      if (wanted && !kind) return void (await checkAsset(path, wanted))
      const opened = await openFile(path, this.game, kind)
      this.seen.set(identity, typeOf(opened))
      this.open.add(identity)
      await this.examine(opened, identity, wanted !== undefined).finally(() => this.open.delete(identity))
    }
    const found = this.seen.get(identity)
    if (wanted && found && found !== wanted) throw new Error(`it is a ${found}, which is no ${wanted}`)
    return this.models.get(identity)
  }

  private async examine(opened: Opened, identity: string, named: boolean): Promise<void> {
    const { kind, input, warnings, references, lateChecks } = opened
    try {
      if (kind.check) (await kind.check(input)).forEach(this.report)
      else this.models.set(identity, (await kind.inspect(input)).names)
    } catch (error) {
      if (named) throw error
      this.report(failure(input.path, error))
    }
    for (const warning of warnings) this.report({ level: 'warning', message: `${input.path}: ${warning}` })

    const groups = new Map<string, Reference[]>()
    for (const each of references) {
      const key = `${each.file} ${each.path}`
      if (!groups.get(key)?.push(each)) groups.set(key, [each])
    }
    const models = new Map<string, ModelNames>()
    for (const group of groups.values()) {
      const names = await this.follow(group, input.path)
      if (names) models.set(group[0].path, names)
    }
    for (const check of lateChecks) check((path) => models.get(path)).forEach(this.report)
  }

  private async follow([{ path, file, by }, ...others]: Reference[], from: string): Promise<ModelNames | void> {
    const also = others.length > 0 ? ` (and ${others.length.toLocaleString('en')} more)` : ''
    const subject = `${by} ${describe(path)}${also}`
    if (/^data:/i.test(path)) return
    if (/^([a-z][a-z\d+.-]+:|\/\/)/i.test(path))
      return this.report({ level: 'warning', message: `${subject}, which is not checked: footlight reads no network.` })
    try {
      const found = await this.locate(path, from)
      if (file !== 'other') return await this.check(found, file)
    } catch (error) {
      this.report({ level: 'error', message: `${subject}, but ${sentenceOf(error)}` })
    }
  }
}
