import { Actor, useAction } from 'footlight'
import { StrictMode, useRef } from 'react'
import { expect, test } from 'vitest'
import { logged, play } from './play.js'
import { Suspended } from './suspended.js'

test.each(['while it is hidden', 'once it is back'])(
  'a component that Suspense hides during a press hears the release that comes %s',
  async (when) => {
    const heard = []
    function Gun() {
      const ref = useRef(null)
      const note = (edge) => () => heard.push(`${ref.current.name} ${edge}`)
      useAction('primary', note('down'), { onRelease: note('up') })
      return <Actor ref={ref} name="gun" shape="box" />
    }
    const scene = (pending) => (
      <StrictMode>
        <Suspended pending={pending}>
          <Gun />
        </Suspended>
      </StrictMode>
    )
    const game = await play(scene(false))
    const trigger = (value) => (game.engine.journal.post('action', { name: 'primary', value }), game.step())
    await trigger(1)
    await game.rerender(scene(true))
    if (when === 'while it is hidden') await trigger(0)
    expect(heard).toEqual(['gun down'])
    await game.rerender(scene(false))
    await trigger(0)
    expect([heard, logged(game)]).toEqual([['gun down', 'gun up'], []])
  },
)
