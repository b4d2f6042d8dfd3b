import { expect, test } from 'vitest'
import { helpInComments, helpModule } from './prop-comments.js'

test("the editor's defaults and help are those of the props' doc comments", async () => {
  const help = helpInComments()
  expect(help['Light.angle'].default).toBe(Math.PI / 3)
  expect(help['NavAgent.sight.viewAngle'].default).toBe((2 * Math.PI) / 3)
  expect(help['Physics.gravity'].default).toEqual([0, -9.81, 0])
  expect(help['Actor.body.group'].default).toBe('default')
  expect(help['NavGraph.budget'].default).toBe(10_000)
  expect(help['NavAgent.chase'].default).toBeUndefined()
  expect(help['NavAgent.chaseSpeed'].default).toBeUndefined()
  await expect(helpModule(help)).toMatchFileSnapshot('../editor/panels/built-in-help.ts')
})
