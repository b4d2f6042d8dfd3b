import { readdirSync, readFileSync } from 'node:fs'
import { expect, test, vi } from 'vitest'

test('importing the package on a server touches no browser global', async () => {
  // three, three-mesh-bvh, r3f and react-dom look for a window as they load, which is their business.
  await import('@react-three/fiber')
  await import('react-dom')
  await import('react-dom/client')
  await import('three-mesh-bvh')
  const touched = []
  const names = ['window', 'document', 'navigator', 'localStorage', 'requestAnimationFrame']
  for (const name of names)
    Object.defineProperty(globalThis, name, { configurable: true, get: () => void touched.push(name) })
  vi.resetModules()
  await Promise.all([import('footlight'), import('footlight/core')])
  for (const name of names) delete globalThis[name]
  expect(touched).toEqual([])
})

test('a Game renders to HTML on a server, with its loading screen', async () => {
  const [{ Game }, { createElement }, { renderToString }] = await Promise.all([
    import('footlight'),
    import('react'),
    import('react-dom/server'),
  ])
  expect(renderToString(createElement(Game, { loading: 'Loading' }))).toMatch(/<canvas.*Loading/)
})

test('the exports are the ones that are promised', async () => {
  const entries = {
    footlight: await import('footlight'),
    core: await import('footlight/core'),
    editor: await import('footlight/editor'),
    navmesh: await import('footlight/navmesh'),
    physics: await import('footlight/physics'),
    playwright: await import('footlight/playwright'),
    postprocessing: await import('footlight/postprocessing'),
    testing: await import('footlight/testing'),
  }
  expect(
    Object.fromEntries(Object.entries(entries).map(([name, entry]) => [name, Object.keys(entry).toSorted()])),
  ).toMatchSnapshot()
})

test('the exported types are the ones that are promised', () => {
  // Types leave nothing in a module, so they are read from the entries' text.
  const typesOf = (text: string) =>
    [...text.matchAll(/export (type )?\{([^}]*)\}/g)].flatMap(([, all, list]) =>
      list.split(',').flatMap((member) => (all || /^\s*type /.test(member) ? (/\w+(?=\s*$)/.exec(member) ?? []) : [])),
    )
  const entries = readdirSync('entries').map((file) => [
    file,
    typesOf(readFileSync(`entries/${file}`, 'utf8')).toSorted(),
  ])
  expect(Object.fromEntries(entries)).toMatchSnapshot()
})
