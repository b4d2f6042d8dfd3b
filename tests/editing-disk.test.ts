import { createRandom } from 'footlight/core'
import { expect, test } from 'vitest'
import { memoryFiles } from '../src/editing/memory-files.js'
import { allOf } from '../src/editing/names.js'
import { EditSession } from '../src/editing/session.js'
import { HALL, storage, textOf } from './editing.js'
import { seeds } from './seeds.js'

const SEEDS = seeds('1-20')
const URL = '/hall.xml'

async function openPage(files, drafts) {
  const session = new EditSession({ src: URL, files, drafts })
  const stop = session.start()
  await session.open()
  return [session, stop] as const
}

test.each(SEEDS)('a file that is edited from two sides loses no work: seed %i', async (seed) => {
  const random = createRandom(seed)
  const pick = (list) => list[Math.floor(random() * list.length)]
  const [files, drafts] = [memoryFiles({ [URL]: HALL }), storage()]
  const disk = () => files.contents.get(URL) && textOf(files.contents.get(URL))
  const put = (text) => files.contents.set(URL, Buffer.from(text))
  let [session, stop] = await openPage(files, drafts)
  const mine = () => textOf(session.toBytes())
  const some = () => pick(allOf(session.state.tree.nodes))?.id
  /** Each text that the editor has shown, or was told to overwrite. No other may be saved over. */
  const shown = new Set([HALL])
  const versions = [HALL]
  const story: string[] = []
  let count = 0
  /** What the disk held when the latest conflict was found. */
  let asked

  const moves = {
    edit: () => session.setProps(some(), { position: [++count, 0, 0] }),
    add: () => session.add({ type: 'Actor', props: { position: [++count, 0, 0] } }),
    select: () => session.select([some()]),
    undo: () => session.undo(),
    redo: () => session.redo(),
    theyEdit: () => put(pick(versions).replace('</level>', `<Light range="${++count}"/></level>`)),
    theyRevert: () => put(pick(versions)),
    theyBreak: () => pick([() => put(`<level><Actor ${++count}`), () => files.contents.delete(URL)])(),
    async save() {
      const [before, ours, { dirty }] = [disk(), mine(), session.state]
      if (await session.save()) expect([dirty ? disk() : ours, session.state.dirty]).toEqual([ours, false])
      else if (dirty && session.state.status === 'ready') expect(session.state.conflicts).toHaveLength(1)
      if (before !== undefined && disk() !== before) expect([shown.has(before), disk()]).toEqual([true, ours])
    },
    async refresh() {
      const [ours, { dirty, status }] = [mine(), session.state]
      await session.refresh()
      if (dirty && status === 'ready') expect(mine()).toBe(ours)
      if (!session.state.dirty && session.state.status === 'ready')
        expect([mine(), session.state.conflicts]).toEqual([disk() ?? mine(), []])
    },
    async resolve() {
      if (session.state.conflicts.length === 0) return
      const [keep, ours] = [pick(['mine', 'theirs']), mine()]
      if (keep === 'mine') shown.add(asked)
      const done = await session.resolve(URL, keep)
      if (done) expect([mine(), session.state.dirty]).toEqual([disk() ?? mine(), false])
      if (keep === 'mine') expect(mine()).toBe(ours)
    },
    async reloadPage() {
      const [ours, { dirty, status }] = [mine(), session.state]
      stop()
      ;[session, stop] = await openPage(files, drafts)
      if (status === 'ready') expect(mine()).toBe(dirty ? ours : (disk() ?? mine()))
    },
  }
  try {
    for (let i = 0; i < 80; i++) {
      const name = pick([...Object.keys(moves), 'edit', 'refresh', 'refresh', 'undo'])
      const { conflicts } = session.state
      story.push(name)
      await moves[name]()
      if (session.state.conflicts.some((each) => !conflicts.includes(each))) asked = disk()
      shown.add(mine())
      if (disk()?.endsWith('>\n')) versions.push(disk()!)
      expect(session.state.selection.filter((id) => !session.node(id))).toEqual([])
    }
  } catch (cause) {
    throw new Error(`After ${story.join(', ')}`, { cause })
  } finally {
    stop()
  }
})
