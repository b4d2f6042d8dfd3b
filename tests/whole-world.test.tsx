import { expect, test } from 'vitest'
import { BUILT_IN } from '../src/level/descriptions/built-in.js'
import { seeds } from './seeds.js'
import { runScript } from './whole-world-checks.js'
import { scriptOf } from './whole-world-moves.js'
import { FILES } from './whole-world-scene.js'
import { folderOf } from './world-files.js'

const SEEDS = seeds('259-260')

test('the whole world has every built-in component in a level', () => {
  const levels = Object.values(FILES).filter((file) => typeof file === 'string')
  const lacks = (name) => !levels.some((text) => new RegExp(`<${name}\\b`).test(text))
  expect(Object.keys(BUILT_IN).filter(lacks)).toEqual([])
})

test.each(SEEDS)('a whole world keeps the promises of saves, replay and streaming with the seed %i', (seed) =>
  runScript(scriptOf(seed), { assets: folderOf(FILES).assets, seed, person: seed % 2 ? 1 : 3, strict: seed % 5 === 0 }),
)

test.each([1, 3])('the moves of the whole world pick a crate up and throw it, in person %i', (person) => {
  const moves = [
    ['step', 5],
    ['grab', 'yard/crate'],
    ['hold', 'primary', 1],
  ]
  const finished = async (game) => expect((await game.engine.save()).state).toMatchObject({ grabs: 1, throws: 1 })
  return runScript([['play', moves, {}]], { assets: folderOf(FILES).assets, person, finished })
})
