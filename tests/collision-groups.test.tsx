import { Trigger, usePhysics } from 'footlight/physics'
import { expect, test } from 'vitest'
import { Crate, onFloor } from './physics-scene.js'
import { logged, quiet } from './play.js'

const Member = ({ group }) => <Crate name={group} body={{ shape: 'box', group }} />
const Shot = (filter) => <Crate name="shot" body={{ shape: 'box', ...filter }} />

test('a misspelt group of a body, a trigger or a query is warned of once, with the near name', async () => {
  const asked = []
  function Asker() {
    asked.push(usePhysics())
    return null
  }
  const game = await onFloor(
    <>
      <Shot collidesWith={['default', 'enmy']} />
      <Trigger name="gate" ignores={['Player']} />
      <Member group="enemy" />
      <Asker />
    </>,
  )
  quiet(game)
  await game.step(2)
  for (let i = 0; i < 2; i++) asked[0].castRay([0, 5, 0], [0, -1, 0], { collidesWith: ['enemys'] })
  expect(logged(game, 'warn').toSorted()).toEqual([
    '<Actor name="shot"> has "enmy" in collidesWith, but no body is in that collision group. Did you mean "enemy"?',
    '<Trigger name="gate"> has "Player" in ignores, but no body is in that collision group. Did you mean "player"?',
    'A physics query has "enemys" in collidesWith, but no body is in that collision group. Did you mean "enemy"?',
  ])
})

test('a group whose bodies have yet to come is left alone, until one comes that shows it to be a slip', async () => {
  const scene = (...groups) => (
    <>
      <Shot ignores={['ghost', 'team2', 'sideB', 'enemy', 'agent', 'debirs']} />
      {groups.map((group) => (
        <Member key={group} group={group} />
      ))}
    </>
  )
  const game = quiet(await onFloor(scene('team1', 'sideA', 'enemyShot')))
  await game.step()
  expect(logged(game, 'warn')).toEqual([])
  await game.show(scene('ghost', 'ghosts', 'debris'))
  await game.step()
  expect(logged(game, 'warn')).toEqual([expect.stringMatching(/"debirs".*Did you mean "debris"/)])
})

test.each([
  ['collidesWith', 'default', '"default"'],
  ['ignores', [NaN], '[NaN]'],
])("a trigger's or a query's %s that is not a list of names is reported, and left out", async (name, value, shown) => {
  const asked = []
  const Asker = () => void asked.push(usePhysics())
  const game = quiet(await onFloor(null))
  await game.show([
    <Asker key={0} />,
    <Crate key={1} />,
    <Trigger key={2} name="gate" size={3} {...{ [name]: value }} />,
  ])
  await game.step(3)
  expect(game.actor('gate').inside).toEqual([game.actor('crate')])
  expect(asked[0].castRay([0, 5, 0], [0, -1, 0], { [name]: value }).actor.name).toBe('crate')
  expect(logged(game)).toEqual(
    ['<Trigger name="gate">', 'A physics query'].map((who) => `${who} has ${name} ${shown}. Give a list of names.`),
  )
  expect((await game.engine.save()).tick).toBe(3)
})
