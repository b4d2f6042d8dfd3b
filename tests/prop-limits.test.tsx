import { expect, test } from 'vitest'
import { BUILT_IN } from '../src/level/descriptions/built-in.js'
import { optionsOf } from '../src/level/xml/values.js'
import { logged, play, quiet } from './play.js'
import { fieldsOf, sceneOf } from './prop-scenes.js'

/** These need a whole bake, the id of a node, or a shape, as `<Actors>` has. */
const DEAR = /^(Lightmap|NavMesh|Level)\.|^NavAgent\.to$|^Actor\.size$/
/** JSX clamps these, or hands them to three as they are, so that a tween may overshoot. */
const LENIENT = /^Actors?\.material\.|^ScreenDistort\.blur$|^ThirdPersonCamera\.pitch$/

const numbersOf = (type) =>
  fieldsOf(type)
    .filter(([name]) => !DEAR.test(`${type}.${name}`))
    .flatMap(([name, field]) =>
      optionsOf(field).flatMap((option) => (option.kind === 'number' ? [[name, option]] : [])),
    )

const TYPES = Object.keys(BUILT_IN).filter((type) => numbersOf(type).length > 0)

test.each(TYPES)('<%s> takes the numbers that a level does, and names the prop of any other', async (type) => {
  const game = quiet(await play(sceneOf(type), { assets: 'stories/public' }))
  const errorsOf = async (name, value) => {
    const before = logged(game).length
    await game.rerender(sceneOf(type, name, value))
    await game.step()
    return logged(game).slice(before)
  }
  for (const [i, [name, { min, max }]] of numbersOf(type).entries()) {
    for (const value of [min ?? -2, max ?? 2]) expect.soft(await errorsOf(name, value), `${name} ${value}`).toEqual([])
    // A value of its own for each, since the same message is logged only once.
    const beyond = LENIENT.test(`${type}.${name}`) ? [] : [min - 1 - i, max + 1 + i].filter(Number.isFinite)
    for (const value of beyond)
      expect
        .soft(await errorsOf(name, value), `${name} ${value}`)
        .toEqual([expect.stringContaining(name.split('.').at(-1))])
  }
})
