import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { describeComponent, prop, readLevel } from '../entries/core.js'
import * as main from '../entries/index.js'
import * as navmesh from '../entries/navmesh.js'
import * as physics from '../entries/physics.js'
import { PRESETS as EMITTERS } from '../src/effects/particles/presets.js'
import { PRESETS as SKIES } from '../src/effects/sky/daylight.js'
import { BUILT_IN } from '../src/level/descriptions/built-in.js'
import { resolvePath, resolvePaths } from '../src/level/descriptions/paths.js'
import { readWorld } from '../src/level/read-world.js'
import { LIGHT_TYPES } from '../src/lighting/light-node.js'
import { SHAPES } from '../src/render/shapes.js'
import { all, clean, messages, plain, sample, SAVED_AS } from './level-files.js'

const { PI } = Math
const level = (inside, options = {}) => readLevel(`<level>\n${inside}\n</level>`, { file: 'a.xml', ...options })

describe('descriptions', () => {
  test('every component is described, but for those that are no part of a scene', () => {
    const others = 'Game Engine World Picker Hud Anchor Button Crosshair Label LoadingBar Menu Meter PauseMenu'.split(
      ' ',
    )
    const exported = Object.keys({ ...main, ...navmesh, ...physics }).filter((name) => /^[A-Z][a-z]/.test(name))
    expect(Object.keys(BUILT_IN).toSorted()).toEqual(exported.filter((name) => !others.includes(name)).toSorted())
    expect(new Set(all(clean(sample('everything.xml')).nodes).map(({ type }) => type))).toEqual(
      new Set(Object.keys(BUILT_IN)),
    )
  })

  test("choices are the engine's own", () => {
    const { Emitter, Skybox, Light, Actor } = BUILT_IN
    const described = [Emitter.props.preset, Skybox.props.preset, Light.props.type, Actor.props.shape]
    const actual = [Object.keys(EMITTERS), Object.keys(SKIES), LIGHT_TYPES, SHAPES]
    expect(described.map(({ choices }) => new Set(choices))).toEqual(actual.map((names) => new Set(names)))
  })

  test('a game describes its own components', () => {
    const Door = describeComponent({ swing: prop.angle(), creak: prop.path('sound'), key: prop.required(prop.text()) })
    const reading = level('<Door swing="90" creak="a.ogg" key="red"/>\n<Door/>\n<Dor/>', { components: { Door } })
    expect(reading.tree.nodes.map((node) => resolvePaths(node, '/l/a.xml', { Door }))).toEqual([
      { swing: PI / 2, creak: '/l/a.ogg', key: 'red' },
    ])
    expect(messages(reading)).toEqual([
      'a.xml:3:1 <Door> needs the attribute "key". Give text.',
      'a.xml:4:1 there is no component <Dor>. Did you mean "Door"?',
    ])
  })

  test('a component or a prop that the game has not described says where to describe it', () => {
    expect(messages(level('<Lift speed="2"/>\n<Turret/>', { components: { Lift: { props: {} } } }))).toEqual([
      'a.xml:2:7 <Lift> has no attribute "speed". None is described. Give the component as { component, props } in "components".',
      expect.stringMatching(/no component <Turret>.*"components" of <Level>, or with --components/),
    ])
  })

  test('paths resolve as URLs do, and only paths', () => {
    const path = fc
      .array(fc.constantFrom('a', 'b.png', '..', '.'), { maxLength: 4 })
      .map((parts) => [...parts, 'f.glb'].join('/'))
    fc.assert(
      fc.property(
        fc.constantFrom('', '/'),
        path,
        fc.constantFrom('', '/', 'https://example.com/'),
        path,
        (root, file, start, base) => {
          const page = 'https://example.org/x/y/'
          const from = `${start}${base}?v=1/2`
          expect(new URL(resolvePath(root + file, from), page).href).toBe(
            new URL(root + file, new URL(from, page)).href,
          )
        },
      ),
      { seed: 1 },
    )
    const [node] = level('<Actor name="a.glb" model="m\\a.glb" clips.Run="r.fbx" material.map="data:,a/../b"/>').tree
      .nodes
    expect(resolvePaths(node, 'l/a.xml')).toEqual({
      name: 'a.glb',
      model: 'l/m/a.glb',
      clips: { Run: 'l/r.fbx' },
      material: { map: 'data:,a/../b' },
    })
  })
})

describe('a level', () => {
  test.each(Object.keys(SAVED_AS))('reads when saved as %s', (form) => {
    const { name, nodes } = clean(SAVED_AS[form](sample('hall.xml').replace('"hall"', '"é€"')))
    expect(name).toBe('é€')
    expect(nodes.map(({ props }) => props)).toEqual([
      { type: 'ambient', intensity: 0.1 },
      {
        name: 'floor',
        shape: 'box',
        size: [20, 1, 20],
        position: [0, -0.5, 0],
        static: true,
        body: 'box',
        material: { color: '#8a8175' },
      },
      {
        name: 'crate',
        shape: 'box',
        position: [0, 2, -3],
        rotation: [0, PI / 4, 0],
        body: 'box',
        tags: ['loot', 'wood'],
      },
      { name: 'torch', position: [2, 2, 0], range: 8, intensity: 20, color: '#ffaa55', flicker: true, shadow: true },
    ])
    expect(plain(nodes[3].children)).toEqual([{ type: 'Emitter', props: { preset: 'fire' }, children: [] }])
    if (!form.includes('blank')) expect(nodes[3].children[0].place).toEqual({ file: 'a', line: 8, column: 5 })
  })

  test('every way to write a value gives what the JSX takes', () => {
    const nodes = all(clean(sample('everything.xml')).nodes)
    const of = (type, key) => nodes.filter((node) => node.type === type).map(({ props }) => props[key])
    expect(of('Skybox', 'src')[0]).toHaveLength(6)
    expect(of('Clouds', 'color')).toEqual([[1, 0.5, 0.25]])
    expect(of('ScreenDistort', 'uniforms')).toEqual([{ tint: [1, 0.5, 0.5], on: true }])
    expect(of('Actor', 'body')[0]).toEqual({ shape: 'box', mass: 20 })
    expect(of('Actor', 'rotation')[0]).toEqual([0, PI / 2, 0, 'YXZ'])
    expect(of('Actor', 'clips')[1]).toEqual(['slow walk.fbx', 'run.fbx'])
    expect(of('Actor', 'animation')[1]).toEqual({ clip: 'Walk', events: [{ name: 'step', time: 0.2 }] })
    expect(of('Emitter', 'color')).toEqual([['gold', 'rgb(255, 0, 0)', 0x102030]])
    expect(of('Joint', 'limits')).toEqual([
      [-PI / 2, PI / 2],
      [-1, 1],
    ])
    expect(of('Actors', 'transforms')).toEqual([
      [
        [0, 0, 0],
        [1, 0, 0],
      ],
      [[0, 1, 0], { position: [2, 1, 0], color: 'red' }],
    ])
    expect(of('NavGraph', 'closed')).toEqual([[4, [1, 2]]])
    expect(of('NavAgent', 'patrol')).toEqual([
      [1, 2, 3],
      [
        [0, 0, 0],
        [4, 0, 4],
      ],
    ])
    expect(of('CinematicCamera', 'path')).toEqual([
      [
        [0, 1, 0],
        [4, 1, 0],
      ],
    ])
    expect([of('Light', 'angle'), of('NavMesh', 'maxSlope'), of('CinematicCamera', 'fov')].flat()).toEqual([
      PI / 4,
      expect.closeTo(PI / 6),
      50,
    ])
  })

  test('lists all its mistakes, and the rest loads', () => {
    const reading = level(
      [
        '  <Light rang="8" angle="120" intensity="2"/>',
        '  <Acter><Light type="spott"/></Acter>',
        '  <Actor position="1 2" color="red" material.colour="red" onClick="go()" static="yes"/>',
        '  <Sound src="a.ogg"><Light/></Sound> stray',
        '  <constructor/><Actor __proto__.x="1" animation.blend.__proto__="1"/>',
      ].join('\n'),
    )
    expect(messages(reading)).toEqual([
      'a.xml:2:10 <Light> has no attribute "rang". Did you mean "range"?',
      'a.xml:2:19 <Light> has angle="120". Give a number in degrees from 0 to 90.',
      'a.xml:3:3 there is no component <Acter>. Did you mean "Actor"?',
      'a.xml:3:17 <Light> has type="spott". Did you mean "spot"?',
      'a.xml:4:10 <Actor> has position="1 2". Give 3 numbers in metres.',
      'a.xml:4:25 <Actor> has no attribute "color". Did you mean "material.color"?',
      'a.xml:4:37 <Actor> has no attribute "material.colour". Did you mean "material.color"?',
      expect.stringMatching(/^a.xml:4:59 .*cannot hold a handler/),
      'a.xml:4:74 <Actor> has static="yes". Give true or false.',
      'a.xml:5:22 <Sound> cannot hold <Light>. Put it beside it.',
      expect.stringMatching(/^a.xml:5:39 <level> holds text/),
      expect.stringMatching(/^a.xml:6:3 there is no component <constructor>/),
      expect.stringMatching(/^a.xml:6:24 <Actor> has no attribute "__proto__.x"/),
    ])
    expect(all(reading.tree.nodes).map(({ type }) => type)).toEqual(['Light', 'Actor', 'Sound', 'Actor'])
    expect(reading.tree.nodes.slice(0, 2).map(({ props }) => props)).toEqual([{ intensity: 2 }, {}])
  })

  test.each(
    [
      ['', '1:1 the file is empty'],
      ['<!DOCTYPE html><html></html>', '1:16 the file starts with <html>'],
      ['{"nodes": []}', '1:1 this is not a level'],
      ['<world/>', '1:1 this is a world, not a level'],
      ['<level version="2"><New/></level>', '1:8 this level is version 2, and this Footlight reads up to version 1'],
      ['<level version="one"/>', '1:8 <level> has version="one"'],
      ['<level name="🕯️🕯️">\r<Light>\r</level>', '2:1 <Light> is not closed before </level> on line 3'],
      ['<level>\n<Actor name="a>"><!-- <Actor> -->\n<Actor/><Actor></Actor>\n</level>', '2:1 <Actor> is not closed'],
      ['<!DOCTYPE level [<!ENTITY a "<b>">]>\n<level>\n<Light/>\n', '2:1 <level> is not closed.'],
      ['<level>\n<Light>\n</Ligth></level>', '3:1 </Ligth> does not match <Light> on line 2. Did you mean </Light>?'],
      ['<level>\n<Light/>\n</Light></level>', '3:1 </Light> does not match <level> on line 1. Remove it'],
      ['<level>\n<Light range="1"\n\n<Light/></level>', '2:17 the tag <Light> is not closed'],
      ['<level>\n<Light range="1/>\n\n<Light/></level>', '2:14 this value has a "<" in it. Add the closing quote'],
      ['<level>\n< Light/></level>', '2:1 this "<" starts no tag'],
      ['<level>\n<!-- a\n<Light/></level>', '2:1 this comment is not closed'],
      ['<level>\n<!-- a\n<!-- b --></level>', '2:1 this comment is not closed'],
      ['<level>\n<!-- a -- b --></level>', '2:8 a comment cannot hold "--"'],
      ['<level>\n<Light shadow/></level>', '2:14 an attribute needs a value'],
      ['<level a="1" a="2"/>', 'the attribute "a" is given twice'],
      ['<level name="a & b"/>', 'must be written as &amp;'],
      ['<!DOCTYPE level [<!ENTITY a "b">]>\n<level name="&a;"/>', "2:14 the entity &a; is not one of XML's own"],
      ['<?xml version="1.0" encoding="klingon"?><level/>', '1:31 the encoding "klingon" is unknown'],
      [Buffer.from('<level\r\nname="é"/>', 'latin1'), '2:7 this is not valid UTF-8'],
      [`<level>${'<Actor>'.repeat(50_000)}`, 'nested more than 128 deep'],
      [`<level>${'<Actor name="/>">'.repeat(20_000)}`, 'nested more than 128 deep'],
      [`<level>${'<Actor/>'.repeat(250_000)}</level>`, 'over 250,000 elements'],
      [`<level>${'<Acter/>'.repeat(1100)}</level>`, 'over 1000 errors'],
      [new Uint8Array(64 * 2 ** 20 + 1), 'over 64 MiB'],
    ].map(([content, message]) => [message, () => content]),
  )('is refused with "%s"', (message, content) => {
    const reading = readLevel(Buffer.from(content()), { file: 'a.xml' })
    expect(reading.tree).toBeUndefined()
    expect(messages(reading).at(-1)).toContain(message)
  })

  test('ids are unique, and stay when the file is edited elsewhere', () => {
    const ids = (text) => all(clean(text).nodes).map(({ id }) => id)
    const text = sample('hall.xml')
    const edited = ids(
      text.replace('<Light type', '<Light/><Light/><Emitter preset="fire"/>\n<Light type').replace('0 2 -3', '1 1 1'),
    )
    expect(edited.slice(3)).toEqual(ids(text))
    expect(new Set(edited).size).toBe(edited.length)
  })

  test('a damaged file of any format gives placed problems, and never throws', () => {
    const texts = ['everything.xml', 'yard.scene', 'world.xml'].map(sample)
    const damage = fc.tuple(
      fc.nat(),
      fc.nat(6),
      fc.constantFrom('', '<', '"', '&', '.', '\x1b', '🕯', '|', '{', '\r', '-->', '1e999'),
    )
    fc.assert(
      fc.property(fc.constantFrom(...texts), fc.array(damage, { minLength: 1, maxLength: 3 }), (text, edits) => {
        for (const [at, cut, put] of edits)
          text = text.slice(0, at % text.length) + put + text.slice((at % text.length) + cut)
        const reading = (text.includes('<world') ? readWorld : readLevel)(text, { file: 'a' })
        for (const message of messages(reading)) expect(message).toMatch(/^a:\d+:\d+ \P{Cc}+[.?]$/u)
        expect(Boolean(reading.tree ?? reading.world) || reading.problems.length > 0).toBe(true)
      }),
      { seed: 2, numRuns: 300 },
    )
  })
})

describe('a world', () => {
  test.each(Object.keys(SAVED_AS))('reads when saved as %s', (form) => {
    const { world, problems } = readWorld(SAVED_AS[form](sample('world.xml')), { file: 'w' })
    expect(problems).toEqual([])
    expect(world.levels).toMatchObject([
      { name: 'hall', src: 'hall.xml', position: [0, 0, 0], loadWithin: 25, unloadBeyond: 35 },
      { name: 'far-hall', src: 'hall.xml', position: [0, 0, -60], loadWithin: 25, unloadBeyond: 35 },
    ])
  })

  test('fills in names and distances, and lists its mistakes', () => {
    const reading = readWorld(
      `<world>
<level src="l/a.xml"/>
<level src="a.xml" loadWithin="8"/>
<level name="a" src="b.xml" loadWithin="8" unloadBeyond="4"/>
<level name="a" src="b.xml" loadwithin="8"/>
<level/>
</world>`,
      { file: 'w' },
    )
    expect(reading.world.levels.map(({ name, loadWithin, unloadBeyond }) => [name, loadWithin, unloadBeyond])).toEqual([
      ['a-2', undefined, undefined],
      ['a-3', 8, 10],
      ['a', 8, 10],
    ])
    expect(messages(reading)).toEqual([
      expect.stringMatching(/^w:4:1 .*would unload as soon as it loaded/),
      'w:5:1 the level on line 4 is also named "a". Give each its own name.',
      'w:5:29 <level> has no attribute "loadwithin". Did you mean "loadWithin"?',
      'w:6:1 <level> needs the attribute "src". Give the path of a file.',
    ])
  })
})
