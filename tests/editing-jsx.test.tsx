import * as footlight from 'footlight'
import * as navmesh from 'footlight/navmesh'
import * as physics from 'footlight/physics'
import { format } from 'oxfmt'
import * as runtime from 'react/jsx-runtime'
import { transformWithOxc } from 'vite'
import { expect, test } from 'vitest'
import { exportJsx } from '../src/editing/export-jsx.js'
import { BUILT_IN } from '../src/level/descriptions/built-in.js'
import { scratch, TRIANGLE } from './cli.js'
import { COMPONENTS, HALL, opened } from './editing.js'
import { play } from './play.js'

const Door = ({ swing, sign }) => <footlight.Actor name={sign} shape="box" rotation={[0, swing, 0]} />
const MODULES = {
  footlight,
  'footlight/navmesh': navmesh,
  'footlight/physics': physics,
  'react/jsx-runtime': runtime,
  './components': { Door },
}

/** Compiles a module and gives its component, with each import as a user would get it. */
async function run(source) {
  const { code } = await transformWithOxc(source, 'level.tsx', { jsx: { runtime: 'automatic', development: false } })
  const body = code
    .replaceAll(
      /^import (\{[^}]*\}) from (".*");/gm,
      (_, names, from) => `const ${names.replaceAll(' as ', ': ')} = modules[${from}];`,
    )
    .replace('export function', 'return function')
  // oxlint-disable-next-line typescript/no-implied-eval
  return new Function('modules', body)(MODULES)
}

function drawn({ scene, engine }) {
  const things = []
  scene.traverse(({ name, matrixWorld: { elements } }) => {
    if (name && name !== 'great hall') things.push([name, ...elements.map((each) => Math.round(each * 1e9))])
  })
  return {
    things: things.toSorted((a, b) => (a[0] < b[0] ? -1 : 1)),
    triangles: engine.stats.triangles,
    log: engine.log.entries,
  }
}

test('the JSX is formatted, compiles, and draws what the level does', async () => {
  const text = HALL.replace(
    '</level>',
    `<Door swing="-135" sign="&quot;A&amp;lt;{B}\\&#10;'C'"/><Actor name="ship" model="art/ship.obj" rotation="10.5 180 -30 YXZ"/>
    <Actors shape="box" transforms="${'1.25 2.25 3.25; '.repeat(9)}"/></level>`,
  )
  const { session } = await opened({ '/maps/hall.xml': text }, { src: '/maps/hall.xml' })
  const source = session.toJsx()
  expect(source).toMatch(
    /^import { Actor, Actors, Emitter, Light } from 'footlight'\nimport { Door } from '\.\/components'\n/,
  )
  expect(source).toMatch(/function GreatHall\(\)[^]*rotation={\[0, Math.PI \/ 2, 0\]}/)
  expect((await format('a.tsx', source, { printWidth: 120, semi: false, singleQuote: true })).code).toBe(source)

  const assets = scratch({ 'maps/hall.xml': text, 'maps/art/ship.obj': TRIANGLE })()
  const components = { Door: { ...COMPONENTS.Door, component: Door } }
  const GreatHall = await run(source)
  const level = drawn(await play(<footlight.Level src="/maps/hall.xml" components={components} />, { assets }))
  expect(level.things.length).toBeGreaterThanOrEqual(6)
  expect(level.log).toEqual([])
  expect(drawn(await play(<GreatHall />, { assets }))).toEqual(level)
})

test('every built-in component is imported from the entry that has it', async () => {
  const nodes = Object.keys(BUILT_IN).map((type) => ({ type, props: {}, children: [] }))
  const Component = await run(exportJsx({ nodes }, '/light.xml', undefined))
  expect(Component.name).toBe('LightLevel')
  expect(Component().props.children.map(({ type }) => type)).toEqual(
    nodes.map(({ type }) => footlight[type] ?? physics[type] ?? navmesh[type] ?? type),
  )
  expect((await run(exportJsx({ nodes: [] }, '/1.xml', undefined)))()).toBeNull()
})
