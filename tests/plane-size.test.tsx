import { Actor, Level } from 'footlight'
import { Box3, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { readLevel } from '../src/level/read-level.js'
import { scratch } from './cli.js'
import { opened } from './editing.js'
import { messages } from './level-files.js'
import { logged, play, quiet } from './play.js'

const PLANE = '<level><Actor name="floor" size="6 4" shape="plane"/></level>'

test('a plane takes a width and a depth, in JSX and in a level', async () => {
  const assets = scratch({ 'a.xml': PLANE })()
  for (const element of [<Actor key={0} name="floor" shape="plane" size={[6, 4]} />, <Level key={0} src="/a.xml" />]) {
    const game = await play(element, { assets })
    const { x, z } = new Box3().setFromObject(game.actor('floor')).getSize(new Vector3())
    expect([x, z, ...logged(game)]).toEqual([6, 4])
  }
})

test('two lengths are a mistake on any other shape, in JSX and in a level', async () => {
  const game = quiet(await play(null))
  await game.rerender(<Actor shape="box" size={[6, 4]} />)
  expect(logged(game)).toEqual([expect.stringContaining('has size [6, 4]. Give one length or three')])
  expect(messages(readLevel(PLANE.replace('plane', 'box'), { file: 'a' }))).toEqual([
    expect.stringMatching(/has size="6 4"\. Give .* 3 numbers/),
  ])
})

test('the editor saves a width and a depth, and does not leave them on a box', async () => {
  const { session, named, disk } = await opened(PLANE)
  expect(session.setProps(named('floor').id, { size: [8, 2] })).toBe(true)
  expect(session.setProps(named('floor').id, { shape: 'box' })).toBe(false)
  await session.save()
  expect(disk()).toBe(PLANE.replace('6 4', '8 2'))
})
