import { Actor, NavAgent, NavGraph, useThirdPersonControls } from 'footlight'
import { createNavGraph } from 'footlight/core'
import { Physics, Trigger } from 'footlight/physics'
import { expect, test } from 'vitest'
import { play } from './play.js'

const KINEMATIC = { kinematic: true }

function Hero({ children }) {
  useThirdPersonControls('bearer')
  return <Actor name="bearer">{children}</Actor>
}

const graph = () => createNavGraph([0, 1].map((id) => ({ id, position: [id * 3, 0, 0], reachable: [1 - id] })))

const Guard = ({ children }) => (
  <NavGraph graph={graph()}>
    <NavAgent name="bearer">{children}</NavAgent>
  </NavGraph>
)

async function hear(scene) {
  const heard: string[] = []
  const game = await play(
    <Physics>
      <Actor static shape="box" size={[30, 1, 30]} position={[0, -0.5, 0]} body="box" />
      {scene(<Trigger size={8} onEnter={({ other }) => heard.push(other.name)} />)}
    </Physics>,
  )
  await game.step(10)
  return heard.toSorted()
}

test.each([
  ['hero', Hero],
  ['agent', Guard],
])('a trigger inside a %s hears neither it nor its sword, but hears all else', async (_, Bearer) => {
  const heard = await hear((trigger) => (
    <>
      <Bearer>
        <Actor>{trigger}</Actor>
        <Actor name="sword" shape="box" size={0.2} position={[0.6, 1, 0]} body={KINEMATIC} />
        <Actor name="dropped" shape="box" size={0.2} position={[-2, 0.1, 0]} body={{ kinematic: false }} />
      </Bearer>
      <Actor name="blade" shape="box" size={0.2} position={[0, 1, 2]} body={KINEMATIC} />
    </>
  ))
  expect(heard).toEqual(['blade', 'dropped'])
})

test('a trigger on a ship hears who is on board, but not the ship', async () => {
  const heard = await hear((trigger) => (
    <Actor name="ship" shape="box" size={[4, 0.02, 4]} body={KINEMATIC}>
      {trigger}
      <Guard>{null}</Guard>
    </Actor>
  ))
  expect(heard).toEqual(['bearer'])
})
