import { createRef } from 'react'
import { expect, test } from 'vitest'
import { optionsOf } from '../src/level/xml/values.js'
import { play, quiet } from './play.js'
import { fieldsOf, sceneOf } from './prop-scenes.js'

/** Those whose refs show their props as fields of the same names. */
const TYPES = ['Light', 'Emitter', 'Skybox', 'Clouds', 'LensFlare', 'HeatHaze', 'NavGraph', 'NavAgent']

/** On the ref, these names mean something else. */
const OTHER = ['type', 'burst', 'to']

/** A value that is not the default, where the prop takes a plain one. */
function otherValue(field) {
  const { kind, choices, size = 3, min = 0, max = min + 1 } = optionsOf(field)[0]
  const number = min + (max - min) * 0.625
  const numbers = Array(size).fill(number)
  return { boolean: !field.default, number, vector: numbers, rotation: numbers, color: 'red', choice: choices?.at(-1) }[
    kind
  ]
}

const copyOf = (value) => (value?.toArray ? value.toArray() : value && typeof value === 'object' ? { ...value } : value)

test.each(TYPES)('each prop of <%s> applies when it is added, and its default when it is taken away', async (type) => {
  const ref = createRef()
  const game = quiet(await play(sceneOf(type, '', undefined, { ref }), { assets: 'stories/public' }))
  const fields = fieldsOf(type).filter(
    ([name, field]) => name in ref.current && !OTHER.includes(name) && otherValue(field) !== undefined,
  )
  const shown = () => Object.fromEntries(fields.map(([name]) => [name, copyOf(ref.current[name])]))
  const without = shown()
  expect(fields.length).toBeGreaterThan(3)
  for (const [name, field] of fields) {
    await game.rerender(sceneOf(type, name, otherValue(field), { ref }))
    expect.soft(shown()[name], `${name} added`).not.toEqual(without[name])
    await game.rerender(sceneOf(type, '', undefined, { ref }))
    expect.soft(shown(), `${name} taken away`).toEqual(without)
    if (field.default === undefined || without[name] === null) continue
    await game.rerender(sceneOf(type, name, field.default, { ref }))
    expect.soft(shown(), `${name} given its documented default`).toEqual(without)
  }
})
