import { Actor, Level, Lightmap } from 'footlight'
import { readFileSync } from 'node:fs'
import { PNG } from 'pngjs'
import { expect, test } from 'vitest'
import { filesIn, footlight, scratch } from './cli.js'
import { play } from './play.js'

const QUICK = 'texelDensity="1" rays="8" workers="0"'
const room = (wall = '') => `
  <Actor shape="box" size="4 0.2 4" position="0 -0.1 0" static="true"/>
  <Actor shape="box" size="4 3 0.2" position="0 1.5 -2" static="true" ${wall}/>
  <Light position="0 2 0" intensity="20" range="10"/>`
const red = () =>
  PNG.sync.write(Object.assign(new PNG({ width: 1, height: 1 }), { data: Buffer.from([255, 0, 0, 255]) }))

test('a game loads what was baked, wherever it puts the level, with bounced light tinted by textures', async () => {
  const at = scratch({
    'public/my maps/hall.xml': `<level><NavMesh name="mesh" src="/baked/hall.navmesh">
      <Lightmap name="light" src="hall.lightmap" ${QUICK}>${room('material.map="red.png"')}</Lightmap>
    </NavMesh></level>`,
    'public/my maps/red.png': red(),
  })
  const { code, out, err } = await footlight('bake', at('public/my maps/hall.xml'))
  expect(code, err).toBe(0)
  expect(err).toMatch(/hall\.lightmap: 0%[^]*100%\n$/)
  expect(out.match(/^Wrote/gm)).toHaveLength(2)
  expect(filesIn(at('public'))).toEqual(expect.arrayContaining(['baked/hall.navmesh', 'my maps/hall.lightmap']))

  for (const x of [0, 60]) {
    const { engine } = await play(<Level src="/my maps/hall.xml" position={[x, 0, 0]} />, { assets: at('public') })
    expect(engine.log.entries).toEqual([])
    const { indirect } = engine.actor('light').sample([x, 0, -1])
    expect(indirect.r).toBeGreaterThan(indirect.g * 5)
    expect(engine.actor('mesh').findPath([x - 1, 0, 0], [x + 1, 0, 0]).complete).toBe(true)
  }
})

test('a level with neither is baked as a whole, beside itself, and needs no physics', async () => {
  const floor = '<Actor shape="plane" size="2 1 2" static="true" body="box"/><Trigger/><Light position="0 1 0"/>'
  const at = scratch({ 'hall.xml': `<level>${floor}</level>` })
  const { code, err } = await footlight('bake', at('hall.xml'))
  expect(code, err).toBe(0)
  expect(filesIn(at())).toEqual(['hall.lightmap', 'hall.navmesh', 'hall.xml'])
  const plain = ({ children }) => children
  const components = { Trigger: plain, Actor: (props) => <Actor {...props} body={undefined} /> }
  const { engine } = await play(
    <Lightmap name="light" src="hall.lightmap">
      <Level src="hall.xml" components={components} />
    </Lightmap>,
    { assets: at() },
  )
  expect([engine.actor('light').state, engine.log.entries]).toEqual(['baked', []])
})

test("a game's own components are known through --components", async () => {
  const at = scratch({
    'hall.xml': `<level><NavMesh><Group>${room()}</Group><Door locked="true"/></NavMesh></level>`,
    'game.mjs': `export const components = {
      Door: { props: { locked: { kind: 'boolean' } } },
      Group: { props: {}, component: ({ children }) => children },
    }`,
  })
  expect((await footlight('bake', at('hall.xml'))).err).toContain('no component <Door>')
  const { code, err } = await footlight('bake', at('hall.xml'), '--components', at('game.mjs'))
  expect([code, err, filesIn(at())]).toEqual([0, '', ['game.mjs', 'hall.navmesh', 'hall.xml']])
})

test('a world is refused with the command for each of its levels', async () => {
  const levels = ['halls/a.xml', 'halls/a.xml', '/b.xml'].map((src) => `<level src="${src}"/>`).join('')
  const at = scratch({ 'public/maps/world.xml': `<world>${levels}</world>` })
  const { code, err } = await footlight('bake', at('public/maps/world.xml'))
  expect(code).toBe(1)
  expect(err.replaceAll('\\', '/').trim().split('\n')).toEqual([
    expect.stringMatching(/world.xml: it is a world, and bake takes one level. Bake each level that it lists:$/),
    expect.stringMatching(/footlight bake .*public\/maps\/halls\/a.xml/),
    expect.stringMatching(/footlight bake .*public\/b.xml/),
  ])
})

test.each([
  ['a mistake', `<Lightmap><Light rang="1"/></Lightmap>`, /hall\.xml:1:\d+ .*"rang"/],
  ['a missing model', `<Lightmap ${QUICK}>${room()}<Actor model="gone.glb"/></Lightmap>`, /gone\.glb/],
  ['an empty part', `<NavMesh>${room()}</NavMesh><Lightmap/>`, /<Lightmap> has nothing to bake/],
  ['a src that is another file', `<Lightmap src="hall.xml">${room()}</Lightmap>`, /hall\.xml is not a lightmap/],
  ['a src on a server', `<Lightmap src="https://example.invalid/a">${room()}</Lightmap>`, /is not a file/],
  ['one src used twice', '<Lightmap src="a"/><Lightmap src="a"/>', /two bakes would go to/],
])('%s writes nothing', async (_, body, message) => {
  const text = `<level>${body}</level>`
  const at = scratch({ 'hall.xml': text })
  expect(await footlight('bake', at('hall.xml'))).toEqual({ code: 1, out: '', err: expect.stringMatching(message) })
  expect([filesIn(at()), readFileSync(at('hall.xml'), 'utf8')]).toEqual([['hall.xml'], text])
})
