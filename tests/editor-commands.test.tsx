// @vitest-environment jsdom
import { act } from 'react'
import { expect, test, vi } from 'vitest'
import { button, click, get, openPanels, press, type } from './editor-dom.js'

const mod = { ctrlKey: true }
const status = (): string => document.querySelector('[role=status]')!.textContent
const settle = (): Promise<void> => act(() => new Promise((resolve) => setTimeout(resolve)))

test('saving from inside a field takes its text first, unless that does not fit', async () => {
  const { files, select, session } = await openPanels('<Light name="a"/>')
  const saveWith = async (label: string, text: string): Promise<string> => {
    act(() => get(label).focus())
    type(label, text, '')
    expect(press(get(label), 's', mod)).toBe(true)
    await settle()
    return new TextDecoder().decode(files.contents.get('/hall.xml'))
  }
  select('a')
  expect(await saveWith('range', '9')).toContain('range="9"')
  expect([document.activeElement, status()]).toEqual([get('range'), 'Saved hall.xml.'])
  press(document.body, 'F2')
  expect(await saveWith('Name', 'b')).toContain('name="b"')
  type('decay', '1')
  await settle()
  expect(status()).not.toContain('Saved')
  expect(await saveWith('range', 'far')).not.toContain('decay')
  expect(status()).toContain('does not fit')
  type('range', '4', '')
  press(get('range'), 'p', mod)
  expect([session.state.playing, session.outermost()[0].props.range]).toEqual([true, 4])
})

test('the browser gets neither the keys to save in a dialog, nor a file that misses the view', async () => {
  await openPanels('')
  const dataTransfer = { types: ['Files'], dropEffect: 'copy' }
  const over = Object.assign(new Event('dragover', { bubbles: true, cancelable: true }), { dataTransfer })
  act(() => void get('Properties').dispatchEvent(over))
  expect([over.defaultPrevented, dataTransfer.dropEffect]).toEqual([true, 'none'])
  press(document.body, '?')
  expect(press(get('Close'), 's', mod)).toBe(true)
})

test('Delete with the nav tool takes nodes, and never their graph', async () => {
  const { select, session } = await openPanels('<NavGraph name="a" src="a.lua"/>')
  select('a')
  press(document.body, 'n')
  act(() => void session.nav.addNode('/a.lua', [0, 0, 0]))
  press(document.body, 'Delete')
  press(document.body, 'Delete')
  expect([session.state.graphs.get('/a.lua'), session.size]).toEqual([[], 1])
})

test('a navmesh is shown once it is baked', async () => {
  const { session } = await openPanels('')
  vi.spyOn(session, 'bake').mockResolvedValue(true)
  click('Bake')
  await act(async () => button('Bake the navmesh')!.click())
  click('Overlays')
  expect(button('Navigation')!.getAttribute('aria-checked')).toBe('true')
})
