import { describe, expect, test } from 'vitest'
import { unpackNodes } from '../src/formats/nav/graph-data.js'
import { readGraph } from '../src/formats/nav/read-graph.js'
import { brighten, BY_HAND, changedLines, expectReadsBack, HALL, opened, samples, textOf, THEIRS } from './editing.js'
import { clean, plain, SAVED_AS } from './level-files.js'

test.each(Object.entries(SAVED_AS))('%s: saving changes no byte, even after an edit is taken back', async (_, save) => {
  for (const text of [HALL, ...samples().map(([, each]) => each)]) {
    const bytes = new Uint8Array(save(text))
    const { session, files } = await opened(bytes)
    expect([session.state.status, await session.save()]).toEqual(['ready', true])
    expect(files.contents.get('/hall.xml')).toBe(bytes)
    const added = session.add({ type: 'Door', props: { sign: 'Café 門' } })
    await session.save()
    expect(files.contents.get('/hall.xml')).not.toEqual(bytes)
    session.remove(added)
    await session.save()
    expect(files.contents.get('/hall.xml')).toEqual(bytes)
  }
})

test('a new level is made only by saving', async () => {
  const { session, files, disk } = await opened({})
  await session.refresh()
  expect([session.state.status, session.state.dirty, files.contents.size]).toEqual(['ready', false, 0])
  expect(await session.save()).toBe(true)
  expect(clean(disk()).nodes).toEqual([])
})

test('scene settings are saved as XML beside them, which opens from then on', async () => {
  const settings = '{actor}=Models\\well.x |\n{actorpos}=1, 2, 3 |\n{actorrot}=0, 90, 0 |\n{actorscale}=0.5 |'
  const { session, files, disk } = await opened({ '/yard.scene': settings }, { src: '/yard.scene' })
  expect(session.state).toMatchObject({ url: '/yard.xml', problems: [] })
  expect(plain(session.state.tree.nodes)).toEqual(plain(clean(settings).nodes))
  session.duplicate([session.state.tree.nodes[0].id])
  await session.save()
  expectReadsBack(session)
  expect([disk('/yard.scene'), clean(disk('/yard.xml')).nodes.length]).toEqual([settings, 2])
  expect((await opened(files, { src: '/yard.scene' })).session.size).toBe(2)
  files.contents.set('/yard.xml', Buffer.from(settings))
  await session.refresh()
  expect([session.state.status, await session.save(), disk('/yard.xml')]).toEqual(['broken', false, settings])
})

test('XML that is not well-formed cannot be edited or saved over, and opens when it is mended', async () => {
  const { session, disk, put } = await opened(HALL.replace('</Light>', ''))
  expect(session.state).toMatchObject({ status: 'broken', problems: [{ level: 'error' }] })
  expect([session.add({ type: 'Actor' }), await session.save(), disk().length]).toEqual([[], false, HALL.length - 8])
  put(HALL)
  await session.refresh()
  expect([session.state.status, session.size]).toEqual(['ready', 5])
})

describe('a file that changes on disk', () => {
  test('is reloaded where there are no edits, keeping the selection', async () => {
    const { session, named, put } = await opened()
    session.select([named('cup').id])
    const { props } = named('floor')
    put(THEIRS)
    await session.refresh()
    expect(session.node(session.state.selection[0]).props.shape).toBe('sphere')
    expect(named('floor').props).toBe(props)
    expect(session.state).toMatchObject({ dirty: false, conflicts: [] })
  })

  test('keeps the selection of what was added or renamed before the last save', async () => {
    const { session, named, put, disk } = await opened()
    const [cup, table] = [named('cup').id, named('table').id]
    session.setProps(cup, { name: 'mug' })
    session.setProps(table, { name: 'cup' })
    session.select([cup, ...session.add({ type: 'Actor', props: { shape: 'capsule' } })])
    await session.save()
    put(disk().replace('cylinder', 'sphere'))
    await session.refresh()
    expect(session.state.selection.map((id) => session.node(id).props.shape)).toEqual(['sphere', 'capsule'])
  })

  test.each(['refresh', 'save'])('is a conflict where there are edits, as %s finds', async (find) => {
    const editor = await opened()
    const { session, disk, put } = editor
    brighten(editor)
    put(THEIRS)
    await session[find]()
    expect(session.state.conflicts).toMatchObject([{ url: '/hall.xml', kind: 'changed' }])
    expect([await session.save(), disk()]).toEqual([false, THEIRS])
    // The user has not been asked about this one.
    put(`${THEIRS}\n`)
    expect([await session.resolve('/hall.xml', 'mine'), disk()]).toEqual([false, `${THEIRS}\n`])
    expect(await session.resolve('/hall.xml', 'mine')).toBe(true)
    expect(disk()).toMatch(/cylinder[^]*intensity="5"/)
    expect(session.state).toMatchObject({ dirty: false, conflicts: [] })
  })

  test('can be taken instead, and that can be undone', async () => {
    const editor = await opened()
    const { session, named, put } = editor
    brighten(editor)
    put(THEIRS)
    await session.refresh()
    await session.resolve('/hall.xml', 'theirs')
    expect([textOf(session.toBytes()), session.state.dirty, session.state.conflicts]).toEqual([THEIRS, false, []])
    session.undo()
    expect([named('torch').props.intensity, session.state.dirty]).toEqual([5, true])
  })

  test('is no conflict once both it and the edits have been taken back', async () => {
    const level = await opened()
    const { session, put } = level
    brighten(level)
    put(THEIRS)
    await session.refresh()
    session.undo()
    put(HALL)
    await session.refresh()
    expect([session.state.conflicts, session.state.dirty]).toEqual([[], false])
  })

  test('is no conflict once it has been changed back', async () => {
    const editor = await opened()
    brighten(editor)
    for (const text of [THEIRS, HALL]) {
      editor.put(text)
      await editor.session.refresh()
    }
    expect([editor.session.state.conflicts, await editor.session.save()]).toEqual([[], true])
  })

  test.each(['refresh', 'save'])('by being deleted is written again, after a %s', async (find) => {
    const editor = await opened()
    const { session, files, disk } = editor
    brighten(editor)
    files.contents.clear()
    if (find === 'refresh') {
      await session.refresh()
      expect(session.state.notice.message).toContain('hall.xml is no longer on disk')
    }
    expect([await session.save(), disk()]).toEqual([true, expect.stringContaining('intensity="5"')])
  })
})

test('edits that are made during a save are left for the next, as are those of a save that fails', async () => {
  const editor = await opened()
  const { session, files, disk } = editor
  const write = files.write.bind(files)
  brighten(editor)
  files.write = (...args) => (brighten(editor, 6), write(...args))
  await session.save()
  expect([disk().includes('intensity="5"'), session.state.dirty]).toEqual([true, true])
  files.write = () => Promise.reject(new Error('the disk is full.'))
  expect([await session.save(), session.state.dirty]).toEqual([false, true])
  expect(session.state.notice.message).toBe('hall.xml was not saved: the disk is full.')
  files.write = write
  await Promise.all([session.save(), session.refresh(), session.save()])
  expect([disk().includes('intensity="6"'), session.state.dirty, session.state.conflicts]).toEqual([true, false, []])
})

describe('navigation graphs', () => {
  const level = (src) => `<level>\n  <NavGraph src="${src}"/>\n</level>`

  test.each(['/ways.lua', '/ways.nav'])('%s is built, saved and read by the game', async (url) => {
    const { session, files } = await opened(level(url.slice(1)))
    const { nav } = session
    const a = nav.addNode(url, [0, 0, 0])
    const b = nav.addNode(url, [-0, 0, 1e-7], [a])
    const c = nav.addNode(url, [9, 9, 9], [a, b])
    const d = nav.addNode(url, [2, 0, 0], [c])
    nav.removeNodes(url, [c])
    nav.link(url, b, d, { oneWay: true })
    nav.link(url, a, d)
    nav.unlink(url, b, a)
    expect([nav.link(url, a, c), nav.moveNodes(url, new Map([[a, [NaN, 0, 0]]]))]).toEqual([false, false])
    await session.save()
    nav.moveNodes(url, new Map([[a, [1, 0, 0]]]))
    expect(await session.save()).toBe(true)
    expect(unpackNodes(await readGraph(files.contents.get(url), url, () => {}))).toEqual([
      { id: a, position: [1, 0, 0], reachable: [d] },
      { id: b, position: [0, 0, 1e-7], reachable: [d] },
      { id: d, position: [2, 0, 0], reachable: [a] },
    ])
    expect(textOf(files.contents.get(url)).startsWith('return')).toBe(url.endsWith('lua'))
  })

  test('one that was written by hand is rewritten only if it is edited and the user agrees', async () => {
    const { session, disk } = await opened({ '/hall.xml': level('ways.lua'), '/ways.lua': BY_HAND })
    session.add({ type: 'Actor' })
    expect([await session.save(), disk('/ways.lua')]).toEqual([true, BY_HAND])
    session.nav.addNode('/ways.lua', [8, 3, 0], [2])
    expect([await session.save(), disk('/ways.lua')]).toEqual([false, BY_HAND])
    expect(session.state.conflicts).toMatchObject([
      { kind: 'handwritten', message: expect.stringContaining('comments') },
    ])
    session.undo()
    expect([await session.save(), session.state.conflicts]).toEqual([true, []])
    session.redo()
    await session.save()
    expect(await session.resolve('/ways.lua', 'mine')).toBe(true)
    const plainLua = disk('/ways.lua')
    session.nav.moveNodes('/ways.lua', new Map([[3, [9, 3, 0]]]))
    await session.save()
    expect(changedLines(plainLua, disk('/ways.lua'))).toEqual(['    [3] = { position = { 9, 3, 0 } },'])
    while (session.state.undoLabel) session.undo()
    expect([await session.save(), disk('/ways.lua')]).toEqual([true, BY_HAND])
  })

  test('one with mistakes is listed and left alone', async () => {
    const { session } = await opened({ '/hall.xml': level('ways.lua'), '/ways.lua': BY_HAND.replace('4, y', '4, z') })
    expect(session.state.problems[0].message).toMatch(/^ways\.lua:2:/)
    expect(session.nav.addNode('/ways.lua', [0, 0, 0])).toBeUndefined()
  })
})
