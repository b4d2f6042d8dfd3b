// @vitest-environment jsdom
import { act } from 'react'
import { renderToString } from 'react-dom/server'
import { describe, expect, test } from 'vitest'
import { Editor } from '../editor/editor.js'
import { catalogueOf } from '../editor/panels/catalogue.js'
import type { ComponentDescription } from '../src/contracts/descriptions.js'
import { memoryFiles } from '../src/editing/memory-files.js'
import { EditSession } from '../src/editing/session.js'
import { BUILT_IN } from '../src/level/descriptions/built-in.js'
import { prop } from '../src/level/descriptions/prop.js'
import { readLevel } from '../src/level/read-level.js'
import { button, choose, click, complaint, get, labelled, openPanels, press, type, unfold } from './editor-dom.js'

const Door: ComponentDescription = {
  about: 'It opens.',
  props: {
    name: prop.text(),
    swing: prop.explained(prop.angle({ min: 0, max: Math.PI }), { default: Math.PI / 2, about: 'How far.' }),
    lock: prop.required(prop.choice('red', 'blue')),
    creak: prop.path('sound'),
    keys: prop.record(prop.number({ integer: true })),
    knocks: prop.list(prop.object({ at: prop.required(prop.number({ unit: 's' })), loud: prop.boolean() })),
  },
}

describe('the property panel', () => {
  test("edits a game's own component from its description", async () => {
    const { xml, select } = await openPanels('<Door name="a" lock="red"/>', { components: { Door } })
    select('a')
    expect(get('swing').value).toBe('90')
    expect(labelled('Reset swing') ?? labelled('Reset lock')).toBeNull()
    type('swing', '200')
    expect(complaint()).toBe('Give a number in degrees from 0 to 180.')
    expect(xml()).toBe('<Door name="a" lock="red"/>')
    type('swing', '45')
    expect(complaint()).toBeUndefined()
    choose('lock', 'blue')
    expect([...get('creak').list!.options].map(({ value }) => value)).toEqual(['bell.wav'])
    type('creak', 'bell.wav', '')
    click('Add to keys')
    type('Key of keys.name1', 'gold')
    type('keys.gold', '3')
    click('Add to knocks')
    click('knocks.0.loud')
    expect(xml()).toBe(
      '<Door name="a" lock="blue" swing="45" creak="bell.wav" keys.gold="3" knocks.0.at="0" knocks.0.loud="true"/>',
    )
    for (const label of ['Remove knocks.0', 'Remove keys.gold', 'Reset creak', 'Reset swing']) click(label)
    expect(xml()).toBe('<Door name="a" lock="blue"/>')
  })

  test('shows what differs among many as mixed, and changes only the part that was edited', async () => {
    const { xml, select, session } = await openPanels(
      '<Actor name="a" position="1 2 3"/>\n<Light name="b" position="1 5 6"/>',
    )
    select('a', 'b')
    expect([get('position x').value, get('position y').placeholder]).toEqual(['1', 'mixed'])
    expect(labelled('model') ?? labelled('intensity') ?? labelled('name')).toBeNull()
    type('position y', '0')
    press(get('position z'), 'ArrowUp', { shiftKey: true })
    expect(xml()).toBe('<Actor name="a" position="1 0 3.5"/><Light name="b" position="1 0 6.5"/>')
    act(() => [session.undo(), session.undo()][0])
    expect(session.state.dirty).toBe(false)
  })

  test('grows a plain value into an object and back, and changes the form of a value', async () => {
    const { xml, select } = await openPanels('<Actor name="a" body="box" scale="2"/>\n<Light name="b" color="red"/>')
    select('a')
    unfold()
    expect(get('body.friction').value).toBe('0.5')
    type('body.mass', '4')
    choose('Form of scale', '3 numbers')
    type('scale y', '1')
    expect(xml()).toContain('body="box" scale="2 1 2" body.mass="4"')
    click('Reset body.mass')
    expect(xml()).toContain('body="box" scale="2 1 2"/>')
    select('b')
    unfold()
    type('flicker.speed', '2')
    expect(get('flicker').checked).toBe(true)
    choose('shadow', 'stencil')
    type('color', 'ornage')
    expect(complaint()).toContain('Did you mean "orange"')
    expect(xml()).toContain('color="red" flicker.speed="2" shadow="stencil"')
  })

  test("follows `when`, and takes an emitter's defaults from its preset", async () => {
    const { select } = await openPanels(
      '<Emitter name="a" preset="fire"/>\n<Joint type="hinge" from="a" limits="-30 30"/>',
    )
    select('a')
    expect(get('rate').value).toBe('40')

    press(document.querySelector('[role=tree]')!, 'ArrowDown')
    expect(get('limits 2').parentElement!.textContent).toBe('°')
    choose('type', 'slider')
    expect(get('limits 2').parentElement!.textContent).toBe('m')
  })

  test('edits the width and depth of a plane, and the size of a plane and a box together', async () => {
    const { xml, select } = await openPanels(
      '<Actor name="a" shape="plane" size="6 4"/>\n<Actor name="b" shape="plane" size="2"/>\n<Actor name="c" shape="box" size="3"/>',
    )
    select('a')
    type('size 2', '5')
    select('b', 'c')
    type('size', '7')
    expect(xml().match(/size="[^"]*"/g)).toEqual(['size="6 5"', 'size="7"', 'size="7"'])
  })

  test('keeps what was typed when the selection changes, and drops it on Escape', async () => {
    const { xml, select } = await openPanels('<Light name="a"/>\n<Light name="b"/>')
    select('a')
    type('range', '9', 'Escape')
    type('decay', '1', '')
    select('b')
    expect(xml()).toBe('<Light name="a" decay="1"/><Light name="b"/>')
    const untouched = get('decay')
    select('a')
    expect(get('decay')).toBe(untouched)
    expect(untouched.value).toBe('1')
  })
})

test('all that can be added makes a file with no mistakes, and each of its props has a row', async () => {
  const { session } = await openPanels('', { components: { Door } })
  const entries = catalogueOf({ Door }, () => []).flatMap((group) => group.entries)
  expect(entries.map(({ label }) => label)).toEqual(expect.arrayContaining([...Object.keys(BUILT_IN), 'Door']))
  act(() => void session.add(entries.map(({ thing }) => thing)))
  expect(session.state.tree.nodes).toHaveLength(entries.length)
  expect(readLevel(session.toBytes(), { file: 'hall.xml', components: { Door } }).problems).toEqual([])
  for (const [name, { props }] of Object.entries<ComponentDescription>(BUILT_IN)) {
    act(() => session.select([session.state.tree.nodes.find(({ type }) => type === name)!.id]))
    const rows = Array.from(document.querySelectorAll<HTMLElement>('.fl-label'), ({ title }) => title.split('\n')[0])
    expect(rows, name).toEqual(expect.arrayContaining(Object.keys(props)))
  }
})

describe('shortcuts', () => {
  const [mod, alt] = [{ ctrlKey: true }, { altKey: true }]

  test('edit the level, and move things in the outline', async () => {
    const { xml, select, session } = await openPanels('<Actor name="a"/>\n<Actor name="b"/>')
    select('b')
    press(document.body, 'ArrowUp', alt)
    expect(xml()).toBe('<Actor name="b"/><Actor name="a"/>')
    press(document.body, 'ArrowDown', alt)
    press(document.body, 'ArrowRight', alt)
    expect(xml()).toBe('<Actor name="a"><Actor name="b"/></Actor>')
    expect(get('b').getAttribute('aria-level')).toBe('2')
    press(document.body, 'ArrowLeft', alt)
    press(document.body, 'F2')
    type('Name', 'c')
    press(document.body, 'x', { metaKey: true })
    expect(xml()).toBe('<Actor name="a"/>')
    act(() => void document.body.dispatchEvent(new Event('paste', { bubbles: true })))
    press(document.body, 'в', { ...mod, code: 'KeyD' })
    expect(session.size).toBe(3)
    press(document.body, 'a', mod)
    press(document.body, 'Delete')
    expect(session.size).toBe(0)
    press(document.body, 'z', mod)
    expect(session.size).toBe(3)
    press(document.body, 'Z', { ...mod, shiftKey: true })
    expect(session.size).toBe(0)
  })

  test('never fire while typing, dragging or playing', async () => {
    const { select, session } = await openPanels('<Actor name="a"/>')
    select('a')
    const fired = (target: Element): boolean[] => [press(target, 'e'), press(target, 'Delete'), press(target, 'd', mod)]
    expect(fired(get('name'))).not.toContain(true)
    act(() => void get('a').dispatchEvent(new MouseEvent('pointerdown', { bubbles: true, buttons: 2 })))
    expect(fired(document.body)).not.toContain(true)
    act(() => void get('a').dispatchEvent(new MouseEvent('pointerup', { bubbles: true })))
    press(document.body, 'p', mod)
    expect(fired(document.body)).not.toContain(true)
    expect(session.state).toMatchObject({ playing: true, tool: 'move', dirty: false })
    press(document.body, 'p', mod)
    press(document.body, 'e')
    expect(session.state).toMatchObject({ playing: false, tool: 'rotate' })
  })

  test.each(['drop', 'dragend'])('fire straight after a %s, with the events that Firefox sends', async (end) => {
    const { session } = await openPanels('<Actor name="a"/>')
    for (const type of ['pointerdown', 'pointercancel', 'pointermove'])
      act(() => void get('a').dispatchEvent(new MouseEvent(type, { bubbles: true, buttons: 1 })))
    act(() => void document.body.dispatchEvent(new MouseEvent(end, { bubbles: true })))
    press(document.body, 'e')
    expect(session.state.tool).toBe('rotate')
  })
})

test('the outline of 5,000 actors draws a screenful, and a search finds any of them', async () => {
  const { session } = await openPanels(Array.from({ length: 5000 }, (_, i) => `<Actor name="crate-${i}"/>`).join('\n'))
  const rows = (): number => document.querySelectorAll('[role=treeitem]').length
  expect(rows()).toBeGreaterThan(15)
  expect(rows()).toBeLessThan(40)
  type('Search the level', 'actor 4321', '')
  expect(rows()).toBe(1)
  press(get('crate-4321'), 'a', { ctrlKey: true })
  expect(session.outermost().map(({ props }) => props.name)).toEqual(['crate-4321'])
})

describe('saving', () => {
  const choice = (text: string): Promise<void> => act(async () => button(text)!.click())
  const stored = (bytes: Uint8Array | undefined): string => new TextDecoder().decode(bytes)

  test('asks before it overwrites a file that has changed', async () => {
    const { files, select } = await openPanels('<Light name="a"/>')
    select('a')
    type('range', '9')
    files.contents.set('/hall.xml', new TextEncoder().encode('<level><!-- theirs --></level>'))
    await choice('Save')
    await choice('Decide later')
    expect(stored(files.contents.get('/hall.xml'))).toContain('theirs')
    expect(button('1 problem')).toBeDefined()
    await choice('Save')
    await choice('Overwrite with mine')
    expect(stored(files.contents.get('/hall.xml'))).toContain('range="9"')
    expect(document.querySelector('dialog')).toBeNull()
  })

  test('offers to discard the edits that it restored', async () => {
    const kept = new Map<string, string>()
    const drafts = {
      getItem: (key: string) => kept.get(key) ?? null,
      setItem: (key: string, text: string) => void kept.set(key, text),
      removeItem: (key: string) => void kept.delete(key),
    }
    const before = new EditSession({ src: '/hall.xml', files: memoryFiles(), drafts })
    const stop = before.start()
    await before.open()
    before.add({ type: 'Light' })
    stop()
    const { xml } = await openPanels('', { files: memoryFiles(), drafts })
    expect(xml()).toContain('<Light/>')
    await choice('Discard them')
    expect(xml()).not.toContain('<Light/>')
    expect(document.querySelector('dialog')).toBeNull()
  })

  test('says why it failed, and can be tried again', async () => {
    const { files, select, session } = await openPanels('<Light name="a"/>')
    const working = { ...files }
    files.write = () => Promise.reject(new Error('the disk is full.'))
    select('a')
    type('range', '9')
    await choice('Save')
    expect(get('The level was not saved').textContent).toContain('the disk is full')
    Object.assign(files, working)
    await choice('Try again')
    expect([session.state.dirty, document.querySelector('dialog')]).toEqual([false, null])
  })
})

test('the problems name a bake that is out of date, for as long as its element has that file', async () => {
  const { session } = await openPanels('<Lightmap src="hall.lightmap"/>')
  const [{ id }] = session.state.tree.nodes
  act(() => session.setOutdated(id, true))
  act(() => button('1 problem')!.click())
  expect(get('Problems').textContent).toMatch(/hall.lightmap is out of date.*Bake the lightmap again/)
  act(() => void session.setProps(id, { src: undefined }))
  expect(button('No problems')).toBeDefined()
})

test('an editor whose src is no URL says so, and leaves its page standing', () => {
  expect(renderToString(<Editor src={null as never} />)).toContain('has src null. Give the URL of a level.')
})
