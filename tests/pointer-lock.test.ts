// @vitest-environment jsdom
import { expect, onTestFinished, test, vi } from 'vitest'
import { PointerLock } from '../src/input/pointer-lock.js'

/** A browser answers a request for the lock, or for its end, some time later: here, at each `answer`. */
function slowBrowser() {
  const canvas = document.body.appendChild(document.createElement('canvas'))
  const [listening, onEscape, changes] = [new AbortController(), vi.fn(), []]
  canvas.requestPointerLock = () => void changes.push(canvas)
  Object.assign(document, { pointerLockElement: null, exitPointerLock: () => void changes.push(null) })
  onTestFinished(() => (listening.abort(), canvas.remove()))
  const answer = () => {
    while (changes.length > 0) {
      document.pointerLockElement = changes.shift()
      document.dispatchEvent(new Event('pointerlockchange'))
    }
  }
  return { pointer: new PointerLock(canvas, listening.signal, onEscape), onEscape, answer }
}

test('a lock that is granted after a menu has asked for the pointer is given back, and is no Esc', () => {
  const { pointer, onEscape, answer } = slowBrowser()
  pointer.want()
  pointer.request()
  pointer.release()
  answer()
  expect([pointer.locked, onEscape.mock.calls]).toEqual([false, []])
  pointer.request()
  answer()
  expect(pointer.locked).toBe(true)
})

test('a lock that is asked for again before it is granted is kept', () => {
  const { pointer, answer } = slowBrowser()
  pointer.want()
  pointer.request()
  pointer.release()
  pointer.request()
  answer()
  expect(pointer.locked).toBe(true)
})
