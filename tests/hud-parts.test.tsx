import {
  Actor,
  Anchor,
  Button,
  Hud,
  Label,
  LoadingBar,
  Meter,
  PauseMenu,
  useAction,
  useFpsControls,
  useTick,
} from 'footlight'
import { createRef, StrictMode, useRef, useState } from 'react'
import { OrthographicCamera, Vector3 } from 'three'
import { expect, test, vi } from 'vitest'
import { logged, play, quiet } from './play.js'

function Counter({ name = 'Add' }) {
  const [count, setCount] = useState(0)
  return (
    <Button aria-label={name} onPress={() => setCount(count + 1)}>
      {name} {count}
    </Button>
  )
}

test('a meter keeps its value in range', async () => {
  const { hud } = await play(
    <Hud>
      <Anchor at="bottom">
        {[40, 250, -1, NaN].map((value) => (
          <Meter key={value} label="Health" value={value} />
        ))}
      </Anchor>
    </Hud>,
  )
  expect(hud.all('meter', 'Health').map(({ value }) => value)).toEqual([40, 100, 0, 0])
})

test('the loading bar is there while a file loads', async () => {
  const scene = (model) => (
    <>
      <Hud>
        <LoadingBar />
      </Hud>
      {model && <Actor model={model} />}
    </>
  )
  const game = await play(scene(), { assets: 'stories/public' })
  const loading = game.rerender(scene('lantern.glb'))
  await Promise.resolve()
  expect(game.hud.get('progressbar', 'Loading').value).toBeLessThan(100)
  await loading
  expect(game.hud.all('progressbar')).toEqual([])
})

test('a label is where its actor is drawn, between ticks, without a render, and hides behind the camera', async () => {
  const label = createRef()
  const onRender = vi.fn(() => 'Guard')
  const Name = () => onRender()
  function Scene() {
    const guard = useRef()
    useTick((step) => (guard.current.position.x += 6 * step))
    return (
      <>
        <Actor ref={guard} name="guard" />
        <Hud>
          <Label ref={label} actor="guard" offset={[0, 1, 0]}>
            <Name />
          </Label>
        </Hud>
      </>
    )
  }
  const game = await play(<Scene />)
  expect(game.hud.text).toBe('Guard')
  game.engine.advance(10.5 / 60)
  const drawn = new Vector3(0.95, 1, 0).project(game.camera)
  const [x, y] = label.current.parentElement.style.transform.match(/[\d.]+/g).map(Number)
  expect(x).toBeCloseTo((1 + drawn.x) * 640, 1)
  expect(y).toBeCloseTo((1 - drawn.y) * 360, 1)
  game.aimAt([0, 0, 50])
  await game.step()
  expect(game.hud.text).toBe('')
  expect(onRender).toHaveBeenCalledTimes(1)
})

test('a label shows wherever an orthographic camera with a negative near plane sees its actor', async () => {
  const places = { ahead: -5, behind: 5, clipped: 15 }
  const game = await play(
    Object.entries(places).map(([name, z]) => (
      <Actor key={name} name={name} position={[0, 0, z]}>
        <Hud>
          <Label actor={name}>{name}</Label>
        </Hud>
      </Actor>
    )),
    { camera: new OrthographicCamera(-8, 8, 5, -5, -10, 10) },
  )
  await game.step()
  expect(game.hud.text).toBe('ahead behind')
})

test('a label with a misspelt actor is hidden, and the log offers the near name', async () => {
  const game = quiet(await play(null))
  await game.rerender(
    <>
      <Actor name="guard" />
      <Hud>
        <Label actor="gaurd">Halt</Label>
      </Hud>
    </>,
  )
  await game.step(2)
  expect([game.hud.text, ...logged(game, 'warn')]).toEqual(['', expect.stringContaining('Did you mean "guard"?')])
})

test('the pause menu stops the game, its buttons work meanwhile, and it lets go however it ends', async () => {
  function Player() {
    useFpsControls()
    useAction('jump')
    return null
  }
  const game = await play(
    <StrictMode>
      <Player />
      <Hud>
        <Counter name="Behind" />
        <PauseMenu>
          <Counter />
        </PauseMenu>
      </Hud>
    </StrictMode>,
  )
  await game.press('pause')
  expect(game.hud.get('dialog').name).toBe('Paused')
  await game.hold('forward', { ticks: 10 })
  await game.hud.press('Add')
  expect([game.engine.tick, game.hud.get('button', 'Add').text]).toEqual([1, 'Add 1'])
  await expect(game.hud.press('Behind')).rejects.toThrow('behind a dialog')
  await game.hud.press('Resume')
  expect([game.engine.paused, game.hud.all('dialog')]).toEqual([false, []])
  await game.press('pause')
  await game.press('pause')
  expect(game.engine.paused).toBe(false)
  await game.press('pause')
  await game.rerender(null)
  expect(game.engine.paused).toBe(false)
})
