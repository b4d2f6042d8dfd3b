import { Button, Crosshair, Hud, useEngine, useTick } from 'footlight'
import { playJournal, recordJournal } from 'footlight/core'
import { createContext, createRef, StrictMode, Suspense, use, useEffect, useState } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'
import { logged, play, quiet } from './play.js'

function Counter({ name = 'Add' }) {
  const [count, setCount] = useState(0)
  return (
    <Button aria-label={name} onPress={() => setCount(count + 1)}>
      {name} {count}
    </Button>
  )
}

function Ticks() {
  const [ticks, setTicks] = useState(0)
  useTick(() => setTicks((count) => count + 1))
  return <p>{ticks} ticks</p>
}

test('plain DOM mounts in Node, its buttons work, and no global appears', async () => {
  const globals = Object.keys(globalThis)
  function Plain() {
    const [clicks, setClicks] = useState(0)
    const [on, setOn] = useState(false)
    return (
      <div onClick={() => setClicks(clicks + 1)}>
        <button>Ring</button>
        <button disabled>Locked</button>
        <label>
          <input type="checkbox" checked={on} onChange={(event) => setOn(event.target.checked)} /> Music
        </label>
        <p style={{ display: clicks ? undefined : 'none' }}>
          Rung <b>{clicks}</b>
        </p>
      </div>
    )
  }
  const { hud } = await play(
    <Hud>
      <Plain />
    </Hud>,
  )
  expect(hud.text).toBe('Ring Locked Music')
  await hud.press('Ring')
  expect(hud.text).toContain('Rung 1')
  await hud.press('Music')
  expect(hud.get('checkbox', 'Music').value).toBe(true)
  await expect(hud.press('Rign')).rejects.toThrow('no button named "Rign". Did you mean "Ring"?')
  await expect(hud.press('Locked')).rejects.toThrow('disabled')
  expect(Object.keys(globalThis)).toEqual(globals)
})

test('a game with no HUD has an empty one', async () => {
  const { hud } = await play(null)
  expect([hud.text, hud.all('button')]).toEqual(['', []])
})

test('contexts reach the HUD and change without remounting it, in StrictMode and with no warning', async () => {
  const warnings = vi.spyOn(console, 'error')
  onTestFinished(() => warnings.mockRestore())
  const Place = createContext('nowhere')
  const Where = () => <p>{use(Place)}</p>
  const scene = (place, second = true) => (
    <StrictMode>
      <Place value={place}>
        <group>
          <Hud>
            <Where />
            <Counter />
          </Hud>
        </group>
        {second && (
          <Hud>
            <Ticks />
          </Hud>
        )}
      </Place>
    </StrictMode>
  )
  const game = await play(scene('hall'))
  await game.hud.press('Add')
  await game.rerender(scene('crypt'))
  expect(game.hud.text).toBe('crypt Add 1 1 ticks')
  await game.rerender(scene('crypt', false))
  expect(game.hud.text).toBe('crypt Add 1')
  expect(warnings).not.toHaveBeenCalled()
})

test.each([30, 60, 144])('at %i Hz, state goes from a tick to the HUD and back before the next', async (frameRate) => {
  const seen = []
  const text = createRef()
  function Echo({ value, onValue }) {
    useEffect(() => onValue(value), [value, onValue])
    return <p ref={text}>{value}</p>
  }
  function Scene() {
    const engine = useEngine()
    const [value, setValue] = useState(0)
    const [echo, setEcho] = useState(0)
    useTick(() => {
      seen.push([Number(text.current.textContent), echo])
      setValue(engine.tick + 1)
    })
    return (
      <Hud>
        <Echo value={value} onValue={setEcho} />
      </Hud>
    )
  }
  await (await play(<Scene />, { frameRate })).step(6)
  expect(seen).toEqual([0, 1, 2, 3, 4, 5].map((tick) => [tick, tick]))
})

test('a suspended tree hides its HUD and stops its tasks, and both come back as they were', async () => {
  const never = new Promise(() => {})
  const Wait = ({ waiting }) => (waiting ? use(never) : null)
  const scene = (waiting) => (
    <Suspense>
      <Hud>
        <Counter />
        <Ticks />
      </Hud>
      <Wait waiting={waiting} />
    </Suspense>
  )
  const game = await play(scene(false))
  await game.hud.press('Add')
  await game.rerender(scene(true))
  await game.step(5)
  expect(game.hud.text).toBe('')
  await game.rerender(scene(false))
  await game.hud.press('Add')
  expect(game.hud.text).toBe('Add 2 2 ticks')
})

test('a HUD that throws is logged, and the game and the other HUDs run on', async () => {
  const Broken = () => {
    throw new Error('no ink')
  }
  const scene = (broken) => (
    <>
      <Hud>{broken && <Broken />}</Hud>
      <Hud>
        <Ticks />
      </Hud>
    </>
  )
  const game = quiet(await play(scene(false)))
  await game.rerender(scene(true))
  await game.step(2)
  expect(logged(game)).toEqual([expect.stringMatching(/The HUD threw.*no ink/)])
  expect(game.hud.text).toBe('2 ticks')
})

test('a part outside a Hud says where it belongs', async () => {
  const printing = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => printing.mockRestore())
  await expect(play(<Crosshair />)).rejects.toThrow('Wrap it in <Hud>')
})

test('a recorded press finds its button again, among others of the same text', async () => {
  const scene = (heard) => (
    <Hud>
      {['a', 'b'].map((key) => (
        <Button key={key} onPress={() => heard.push(key)}>
          Buy
        </Button>
      ))}
      <Button onPress={() => heard.push('sell')}>Sell</Button>
    </Hud>
  )
  const first = []
  const game = await play(scene(first))
  const recorder = recordJournal(game.engine)
  await game.step(3)
  await game.hud.press('Sell')
  const entries = recorder.stop()
  expect(entries).toEqual([{ tick: 3, type: 'button', payload: { id: 'Sell' } }])
  await expect(game.hud.press('Buy')).rejects.toThrow('has 2 of')
  const second = []
  const replay = await play(scene(second))
  playJournal(replay.engine, [...entries, { tick: 4, type: 'button', payload: { id: 'Buy #2' } }])
  await replay.step(5)
  expect([first, second]).toEqual([['sell'], ['sell', 'b']])
})
