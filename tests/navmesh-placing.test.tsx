import { expect, test } from 'vitest'
import { Agent, away, Block, Floor, start, until } from './navmesh-scene.js'

test('a start and a goal at head height mean the floor below, and not the top of a crate beside them', async () => {
  const heard = []
  const { game, agent, mesh } = await start(
    <>
      <Floor size={[14, 6]} />
      <Block at={[-4, 0]} size={[2, 1.5, 2]} />
      <Block at={[4, 0]} size={[2, 1.5, 2]} />
      <Agent position={[-2.4, 1.5, 0]} to={[2.4, 1.5, 0]} heard={heard} />
    </>,
  )
  until(game, () => heard.length > 0, 200)
  expect(heard).toEqual(['arrived'])
  expect(away(agent, [2.4, 0, 0])).toBeLessThan(0.03)
  expect(mesh.closestPoint([3.1, 1.5, 0]).y).toBeCloseTo(1.5)
})
