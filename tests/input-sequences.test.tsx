// @vitest-environment jsdom
import { useAction } from 'footlight'
import { createRandom } from 'footlight/core'
import { expect, onTestFinished, test } from 'vitest'
import { Input } from '../src/input/input.js'
import { KeyboardAndMouse } from '../src/input/keyboard-and-mouse.js'
import { PointerLock } from '../src/input/pointer-lock.js'
import { play } from './play.js'
import { seeds } from './seeds.js'

const SEEDS = seeds('1-10')
const NAMES = ['cast', 'block', 'map']
const BUTTONS = ['MouseLeft', 'MouseMiddle']
const CODES = ['KeyF', 'KeyG', 'KeyH', ...BUTTONS]

/** Gives a headless game a canvas, and returns a hand that puts a key or a button down or up on it. */
function plugIn(input) {
  const canvas = document.body.appendChild(document.createElement('canvas'))
  const listening = new AbortController()
  new KeyboardAndMouse(input, canvas, new PointerLock(canvas, listening.signal, () => {})).listen(listening.signal)
  onTestFinished(() => (listening.abort(), canvas.remove()))
  return (code, way, repeat = false) =>
    canvas.dispatchEvent(
      BUTTONS.includes(code)
        ? new MouseEvent(`mouse${way}`, { button: BUTTONS.indexOf(code), bubbles: true })
        : new KeyboardEvent(`key${way}`, { code, repeat, bubbles: true }),
    )
}

/** What the manual says. An action's `keys` begin no press as they change, though `bind` may. */
class Model {
  down = new Set()
  keys = { cast: ['KeyF'], block: ['KeyG'], map: ['KeyH'] }
  bound = {}
  held = new Set()
  edges = []

  review(names) {
    for (const name of names) {
      const held = this.codesOf(name).some((code) => this.down.has(code))
      if (held !== this.held.has(name)) this.edges.push(`${name} ${held ? 'down' : 'up'}`)
      this.held[held ? 'add' : 'delete'](name)
    }
  }

  move(code, way) {
    if (way === 'down') this.down.add(code)
    else if (!this.down.delete(code)) return
    this.review(NAMES.filter((name) => this.codesOf(name).includes(code)))
  }

  codesOf(name) {
    return this.bound[name] ?? this.keys[name]
  }
}

test.each(SEEDS)('each press and release is heard once, and nothing sticks, with the seed %i', async (seed) => {
  const random = createRandom(seed)
  const pick = (list) => list[Math.floor(random() * list.length)]
  const [model, heard, fingers] = [new Model(), [], new Set()]
  const Listener = ({ name, keys }) =>
    void useAction(name, () => heard.push(`${name} down`), { keys, onRelease: () => heard.push(`${name} up`) })
  const scene = () => NAMES.map((name) => <Listener key={name} name={name} keys={model.keys[name]} />)
  const game = await play(scene())
  const input = game.engine.system(Input)
  const hand = plugIn(input)
  const toggle = (code) => {
    const way = fingers.delete(code) ? 'up' : (fingers.add(code), 'down')
    hand(code, way)
    model.move(code, way)
  }
  const moves = [
    ...CODES.map((code) => () => toggle(code)),
    () => [...fingers].filter((code) => !BUTTONS.includes(code)).forEach((code) => hand(code, 'down', true)),
    () => game.engine[pick(['pause', 'resume'])](),
    () => {
      window.dispatchEvent(new Event('blur'))
      for (const code of model.down) model.move(code, 'up')
    },
    (name) => {
      input.bind(name, (model.bound[name] = pick([undefined, undefined, [], [pick(CODES), pick(CODES)]])))
      model.review([name])
    },
    (name) => {
      model.keys[name] = [pick(CODES)]
      if (model.held.has(name)) model.review([name])
      return game.rerender(scene())
    },
    async () => {
      const code = pick(CODES)
      if (fingers.has(code)) return
      const captured = input.capture()
      fingers.add(code)
      hand(code, 'down')
      expect(await captured).toBe(code)
    },
  ]
  const check = async () => {
    await game.step(2)
    for (const name of NAMES) {
      const own = (edges) => edges.filter((edge) => edge.startsWith(name))
      expect([input.action(name).held, own(heard)]).toEqual([model.held.has(name), own(model.edges)])
    }
    heard.length = model.edges.length = 0
  }
  for (let i = 0; i < 400; i++) {
    await pick(moves)(pick(NAMES))
    if (random() < 0.3) await check()
  }
  for (const code of fingers) toggle(code)
  await check()
  expect(NAMES.filter((name) => input.action(name).held)).toEqual([])
})
