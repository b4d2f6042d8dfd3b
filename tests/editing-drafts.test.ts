import { readFileSync } from 'node:fs'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { brighten, BY_HAND, HALL, opened, storage, THEIRS } from './editing.js'
import { plain } from './level-files.js'

describe('drafts', () => {
  /** Edits in a page that then closes. */
  async function leftUnsaved(drafts, given = HALL, edit = brighten) {
    const editor = await opened(given, { drafts })
    const stop = editor.session.start()
    edit(editor)
    stop()
    return editor
  }

  test('bring back the edits of a level and its graph, and go when those are saved', async () => {
    const drafts = storage()
    const { files } = await leftUnsaved(
      drafts,
      HALL.replace('<Emitter', '<NavGraph src="a.lua"/><Emitter'),
      (editor) => {
        brighten(editor)
        editor.session.nav.addNode('/a.lua', [1, 2, 3])
      },
    )
    const other = await opened({ ...files, project: 'another' }, { drafts })
    expect(other.session.state.dirty).toBe(false)
    const { session, disk } = await opened(files, { drafts })
    const stop = session.start()
    expect(session.state).toMatchObject({ dirty: true, conflicts: [] })
    await session.save()
    expect(disk() + disk('/a.lua')).toMatch(/Où[^]*intensity="5"[^]*1, 2, 3/)
    expect(drafts.items.size).toBe(0)
    stop()
  })

  test('of a graph that was written by hand still ask before it is rewritten', async () => {
    const drafts = storage()
    const given = { '/hall.xml': '<level><NavGraph src="a.lua"/></level>', '/a.lua': BY_HAND }
    const { files } = await leftUnsaved(drafts, given, ({ session }) => session.nav.addNode('/a.lua', [1, 2, 3]))
    const { session, disk } = await opened(files, { drafts })
    expect([session.state.dirty, await session.save(), disk('/a.lua')]).toEqual([true, false, BY_HAND])
  })

  test('know that the disk has changed since, however often the page is reloaded', async () => {
    const drafts = storage()
    const { files, put, disk } = await leftUnsaved(drafts)
    put(THEIRS)
    await leftUnsaved(drafts, files, (editor) => brighten(editor, 7))
    const { session, named } = await opened(files, { drafts })
    await session.refresh()
    expect([named('torch').props.intensity, session.state.conflicts.length]).toEqual([7, 1])
    expect([await session.save(), disk()]).toEqual([false, THEIRS])
  })

  test('are not dropped by a tab that has no edits', async () => {
    const drafts = storage()
    const { session, files } = await opened(HALL, { drafts })
    const stop = session.start()
    await leftUnsaved(drafts, files)
    session.select([])
    stop()
    expect(drafts.items.size).toBe(1)
  })

  test('are those of the tab that is reloaded, though another has edited since', async () => {
    const drafts = storage()
    const editor = await opened(HALL, { drafts })
    const other = await opened(editor.files, { drafts })
    vi.useFakeTimers()
    onTestFinished(() => void vi.useRealTimers())
    const stops = [editor, other].map((each, i) => {
      const stop = each.session.start()
      brighten(each, 7 + i)
      vi.advanceTimersByTime(1000)
      return stop
    })
    for (const [i, stop] of stops.entries()) {
      stop()
      expect((await opened(editor.files, { drafts })).named('torch').props.intensity).toBe(7 + i)
    }
  })

  test('of version 1 still open, and those that are damaged are passed over, and newer ones with a warning', async () => {
    const [[key, text]] = Object.entries(JSON.parse(readFileSync('tests/fixtures/draft-v1.json', 'utf8')))
    const open = (draft) => opened('<level/>', { drafts: storage(new Map([[key, draft]])) })
    const { session } = await open(text)
    expect([plain(session.state.tree.nodes), session.state.conflicts]).toEqual([
      [{ type: 'Light', props: { range: 8 }, children: [] }],
      [],
    ])
    for (const bad of [text.replace(':1', ':2'), text.slice(0, -9), text.replace('deflated":"', '$&////'), 'null'])
      expect((await open(bad)).session.state).toMatchObject({ status: 'ready', dirty: false })
    expect((await open(text.replace(':1', ':2'))).session.state.notice).toMatchObject({
      level: 'warning',
      message: expect.stringMatching(/are version 2.*Upgrade Footlight/),
    })
  })

  test('that do not fit are a warning, and saving still works', async () => {
    const setItem = () => {
      throw new DOMException('full', 'QuotaExceededError')
    }
    const { session } = await leftUnsaved({ ...storage(), setItem })
    expect(session.state.notice).toMatchObject({
      level: 'warning',
      message: expect.stringContaining('storage is full'),
    })
    expect(await session.save()).toBe(true)
  })
})
