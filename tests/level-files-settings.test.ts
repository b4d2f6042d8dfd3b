import fc from 'fast-check'
import { Euler, Matrix4, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { readLevel, readSceneSettings } from '../entries/core.js'
import { clean, messages, sample, SAVED_AS } from './level-files.js'

const { PI } = Math
const propsOf = (content, options) => clean(content, options).nodes.map(({ props }) => props)

test.each(Object.keys(SAVED_AS))('scene settings read when saved as %s', (form) => {
  expect(propsOf(SAVED_AS[form](sample('yard.scene').replace('well', 'é€')))).toEqual([
    {
      model: 'Models/yard.x',
      position: [0, 0, 0],
      rotation: [0, 0, 0, 'YXZ'],
      scale: 1,
      material: { tiling: [4, 4], normalTiling: [8, 8] },
    },
    {
      model: 'Models/é€.x',
      position: [1.5, -0.5, -2],
      rotation: [0, -PI / 2, 0, 'YXZ'],
      scale: 0.5,
      material: { roughness: 0.3, specular: 1, tiling: [1, 1], normalTiling: [1, 1] },
    },
    { type: 'ambient', color: '#ffffff', intensity: 0.05 * PI },
    { type: 'omni', color: '#ffaa55', intensity: 0.9 * PI, position: [-2, 3, -4], range: 12, decay: 0, shadow: true },
  ])
})

test('case, the closing bar, comments and the spelling of intensity make no difference', () => {
  const text = sample('yard.scene')
  const variants = [
    text.replace(/\{\w+\}/g, (key) => key.toUpperCase()),
    text.replaceAll(' |', ''),
    text.replaceAll(' |', ' // note'),
    text.replaceAll('|\n', '|').replace('// lights', ''),
    text.replace('lightitensity', 'lightintensity'),
  ]
  for (const variant of variants) expect(propsOf(variant)).toEqual(propsOf(text))
})

test('a turned actor puts a point where DirectX does, mirrored in Z', () => {
  const angle = fc.integer({ min: -360, max: 360 })
  fc.assert(
    fc.property(angle, angle, angle, (...angles) => {
      const [{ rotation }] = propsOf(`{actor}=a.x|{actorrot}=${angles.join()}`)
      const [pitch, yaw, roll] = angles.map((each) => (each * PI) / 180)
      const theirs = new Vector3(1, 2, 3)
      for (const turn of [
        new Matrix4().makeRotationZ(roll),
        new Matrix4().makeRotationX(pitch),
        new Matrix4().makeRotationY(yaw),
      ])
        theirs.applyMatrix4(turn)
      expect(new Vector3(1, 2, -3).applyEuler(new Euler(...rotation)).distanceTo(theirs.setZ(-theirs.z))).toBeLessThan(
        1e-9,
      )
    }),
    { seed: 3 },
  )
})

test('absent lists take their defaults, and a spot points along its direction', () => {
  expect(propsOf('{lighttype}=SPOT|{lightpos}=1,2,3|{lightdir}=0,-1,1|{actor}=a.x')).toEqual([
    { model: 'a.x' },
    { type: 'spot', intensity: PI, position: [1, 2, -3], target: [1, 1, -4], decay: 0 },
  ])
})

test('every mistake is listed with its place', () => {
  const reading = readLevel(
    '{actor}=a.x\n{actor}+=b.x\n{actorpos}=1,2,3\nactorrot=1\n{actorscal}=1\n{lighttype}=omny\n{lightcolor}=300,0,0',
    { file: 'y' },
  )
  expect(messages(reading)).toEqual([
    expect.stringMatching(/^y:3:1 \{actorpos\} has 1 entry, but \{actor\} has 2/),
    expect.stringMatching(/^y:4:1 "actorrot=1" is not a setting/),
    expect.stringMatching(/^y:5:1 \{actorscal\} is kept.*Did you mean "actorscale"/),
    'y:6:13 {lighttype} is "omny". Did you mean "omni"?',
    'y:7:14 {lightcolor} is "300,0,0". Give 3 numbers from 0 to 255.',
  ])
  expect(reading.tree.nodes.map(({ props }) => props)).toEqual([{ model: 'a.x' }, { model: 'b.x' }])
})

test('an unknown shader warns, until the game maps it', () => {
  const text = '{actor}=a.x|{actorshader}=fx\\Lava.fxo|'
  expect(readLevel(text, { file: 'y' }).problems).toEqual([
    { level: 'warning', message: expect.stringMatching(/^y:1:27 the shader .*Lava.* is unknown/) },
  ])
  expect(propsOf(text, { shaders: { lava: { emissive: 'red' } } })).toEqual([
    { model: 'a.x', material: { emissive: 'red' } },
  ])
})

test('any key can be read as a typed list', () => {
  const settings = readSceneSettings('{Title}=The yard |\n{spawn}=1, 2, 3 |\n{spawn}+=4 5 6\n{fog}=.5e1', 'y')
  expect(settings.keys).toEqual(['title', 'spawn', 'fog'])
  expect([settings.strings('TITLE'), settings.numbers('fog'), settings.numbers('none')]).toEqual([
    ['The yard'],
    [5],
    [],
  ])
  expect(settings.vectors('spawn')).toEqual([
    [1, 2, 3],
    [4, 5, 6],
  ])
  expect(() => settings.vectors('spawn', 2)).toThrow(/y:2:9 .*2 numbers.\ny:3:10 /)
  expect(() => readSceneSettings('{a}=1\noops', 'y')).toThrow('y:2:1')
})

test.each(['actorpso', 'atcorpos'])('{%s} on one line is named beside the list that it left short', (key) => {
  const text = sample('yard.scene').replace('{actorpos}+=', `{${key}}+=`)
  expect(messages(readLevel(text, { file: 'a' }))).toEqual([
    expect.stringContaining('a:3:1 {actorpos} has 1 entry, but {actor} has 2'),
    expect.stringContaining(`a:11:1 {${key}} is kept, but has no effect on the scene. Did you mean "actorpos"?`),
  ])
})
