import { expect, test, vi } from 'vitest'
import { play } from './play.js'

vi.mock('@react-three/drei', () => {
  throw new Error('drei is not installed.')
})

test('the inspector, logging and reports load without drei', async () => {
  const { createReport, Inspector, Logging } = await import('footlight/editor')
  const game = await play(
    <>
      <Logging profile />
      <Inspector />
    </>,
  )
  await game.step(2)
  expect(createReport(game.engine).tick).toBe(2)
})
