import fc from 'fast-check'
import { Color, Data3DTexture, Matrix4, MeshStandardMaterial, Vector2 } from 'three'
import { expect, expectTypeOf, test } from 'vitest'
import { Actor, createMaterial, createNoiseTexture } from '../entries/index.js'
import { renderGame } from '../entries/testing.js'
import { consoleSink } from '../src/kernel/log.js'
import { glslType } from '../src/render/custom/uniforms.js'

test('uniforms get their GLSL and TypeScript types from their values', () => {
  const values = [1, true, new Color(), new Matrix4(), [new Vector2(), new Vector2()], new Data3DTexture()]
  expect(values.map(glslType)).toEqual(['float', 'bool', 'vec3', 'mat4', 'vec2[2]', 'sampler3D'])
  expect([[], [1, new Color()], 'red', null].map(glslType)).toEqual(Array(4).fill(undefined))
  const { uniforms } = createMaterial({ uniforms: { speed: 2, on: true, tint: new Color() } })
  expectTypeOf(uniforms).toEqualTypeOf<{ speed: number; on: boolean; tint: Color }>()
})

test('a clone has its own uniforms and the same program', () => {
  const material = createMaterial({ uniforms: { tint: new Color('red') }, fragment: 'color = tint;', roughness: 0.2 })
  const copy = material.clone()
  copy.uniforms.tint.set('blue')
  expect([material.uniforms.tint.getHex(), copy.roughness]).toEqual([0xff0000, 0.2])
  expect(copy.customProgramCacheKey()).toBe(material.customProgramCacheKey())
})

test('a shadow is animated only by code that shapes it and can change', () => {
  const animated = (options) => createMaterial(options).animatesVertices
  expect(animated({ vertex: 'position.y += time;' })).toBe(true)
  expect(animated({ uniforms: { edge: 0 }, fragment: 'if (uv.x < edge) discard;' })).toBe(true)
  expect(animated({ vertex: 'position.y += 1.0; // not time' })).toBe(false)
  expect(animated({ fragment: 'color.r = time;' })).toBe(false)
})

test('a noise texture is seeded, and as smooth across its edges as inside', () => {
  const size = 16
  const make = (seed) => createNoiseTexture({ seed, size, cells: 2, octaves: 2 }).image.data as Uint8Array
  const property = fc.property(fc.nat(), fc.constantFrom(1, size, size * size), (seed, stride) => {
    const data = make(seed)
    expect(Buffer.compare(data, make(seed))).toBe(0)
    expect(Buffer.compare(data, make(seed + 1))).not.toBe(0)
    const steps = { inside: 0, across: 0 }
    for (let i = 0; i < size ** 3; i++) {
      const last = Math.floor(i / stride) % size === size - 1
      const next = last ? i - stride * (size - 1) : i + stride
      const where = last ? 'across' : 'inside'
      steps[where] = Math.max(steps[where], Math.abs(data[i * 4] - data[next * 4]))
    }
    expect(steps.across).toBeLessThanOrEqual(steps.inside)
    expect(steps.inside).toBeLessThan(100)
  })
  fc.assert(property, { seed: 1, numRuns: 6 })
  expect(() => createNoiseTexture({ size: 0 })).toThrow('size 0. Give a whole number')
})

test('a reflective actor follows its material, and gives it back', async () => {
  const material = new MeshStandardMaterial()
  const game = await renderGame(<Actor name="ball" shape="sphere" material={material} reflect />)
  const drawn = () => game.actor('ball').children[0]['material']
  material.roughness = 0.25
  expect(drawn()).not.toBe(material)
  expect(drawn().roughness).toBe(0.25)
  await game.rerender(<Actor name="ball" shape="sphere" material={material} />)
  expect(drawn()).toBe(material)
  await game.unmount()
})

test('a bad reflect prop names the actor and the fix', async () => {
  const game = await renderGame(<Actor name="ball" shape="sphere" />)
  game.engine.log.removeSink(consoleSink)
  await game.rerender(<Actor name="ball" shape="sphere" reflect={{ size: 3, update: 'alway' as never }} />)
  expect(game.engine.log.entries.map(({ message }) => message)).toEqual([
    '<Actor name="ball"> has reflect size 3. Give a whole number of pixels from 16 to 2048.',
    '<Actor name="ball"> has reflect update "alway". Did you mean "always"?',
  ])
  await game.unmount()
})
