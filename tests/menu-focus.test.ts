// @vitest-environment jsdom
import { expect, onTestFinished, test } from 'vitest'
import { focusFirst, moveFocus, workByGamepad } from '../components/hud/menu-focus.js'

/** jsdom has no layout. In a browser, what is `inert`, invisible or in a closed `<details>` has a box but refuses the focus. */
function menuOf(html) {
  const menu = document.body.appendChild(
    Object.assign(document.createElement('div'), { innerHTML: html, tabIndex: -1 }),
  )
  for (const element of menu.children) Object.assign(element, { getClientRects: () => [{}] })
  for (const element of menu.querySelectorAll('[inert]')) Object.assign(element, { focus: () => {} })
  onTestFinished(() => menu.remove())
  return menu
}

test('the focus passes over controls that refuse it', () => {
  const menu = menuOf('<button inert>a</button><button>b</button><button inert>c</button><button>d</button>')
  focusFirst(menu)
  const visited = [document.activeElement.textContent]
  for (const by of [1, 1, -1, -1]) {
    moveFocus(menu, by)
    visited.push(document.activeElement.textContent)
  }
  expect(visited.join('')).toBe('bdbdb')
})

test('a gamepad passes over disabled options, and reports only changes', () => {
  const menu = menuOf(
    '<select><option>easy<option disabled>fair<option>hard<optgroup disabled><option>locked</optgroup></select>',
  )
  const chosen = []
  menu.addEventListener('change', ({ target }) => chosen.push(target.value))
  focusFirst(menu)
  for (const way of ['Right', 'Right', 'Left', 'Left']) workByGamepad(menu, `Gamepad${way}`)
  expect(chosen).toEqual(['hard', 'easy'])
})
