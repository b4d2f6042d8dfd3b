import { once } from 'node:events'
import { chmodSync, readFileSync, realpathSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { request } from 'node:http'
import { describe, expect, onTestFinished, test } from 'vitest'
import { bundlePage, checkInstalled } from '../drivers/edit/bundle-page.js'
import { ownFile } from '../drivers/edit/own-files.js'
import { pageHtml } from '../drivers/edit/page-html.js'
import { serveEditor } from '../drivers/edit/serve-editor.js'
import { serverFiles } from '../drivers/edit/server-files.js'
import { filesIn, footlight, scratch } from './cli.js'
import { HALL, opened } from './editing.js'

const bytes = (text) => new TextEncoder().encode(text)

/** A game in the folder `game`, with what is not the game's beside it. */
async function served(given = {}, { level = 'public/hall.xml', ...options } = {}) {
  const outer = scratch({
    'outside/secret.xml': 'secret',
    'game/package.json': '{}',
    ...Object.fromEntries(Object.entries(given).map(([name, text]) => [`game/${name}`, text])),
  })
  const at = (name = '') => outer(`game/${name}`)
  const server = await serveEditor({ level, cwd: at(), port: 0, ...options })
  onTestFinished(() => server.close())
  const { origin, port } = new URL(server.url)
  const project = realpathSync(at()) + (level.startsWith('public') ? '/public' : '')
  /** Unlike `fetch`, it sends the path and the headers as they are given. */
  async function ask(path, init = {}) {
    const [response] = await once(request({ host: '127.0.0.1', port, path, agent: false, ...init }).end(), 'response')
    return { status: response.statusCode, headers: response.headers, text: (await response.toArray()).join('') }
  }
  const action = (name, url) => `/__footlight/${name}?${new URLSearchParams({ url, project })}`
  return { at, outer, server, ask, action, origin, files: serverFiles(project, origin) }
}

test('a new level is made, with its folders, only when it is saved', async () => {
  const { at, files, server } = await served({}, { level: 'public/my maps/hall #1.xml' })
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/)
  const { session } = await opened(files, { src: '/my%20maps/hall%20%231.xml' })
  session.add({ type: 'Actor' })
  await session.refresh()
  expect(filesIn(at())).toEqual(['package.json'])
  expect(await session.save()).toBe(true)
  expect(filesIn(at())).toEqual(['package.json', 'public/my maps/hall #1.xml'])
})

test('a file is replaced only from its revision, and keeps its mode and its links', async () => {
  const { at, files } = await served({ 'maps/real.xml': HALL, 'public/a.png': '' })
  symlinkSync(at('maps/real.xml'), at('public/hall.xml'))
  chmodSync(at('maps/real.xml'), 0o640)
  const { revision } = await files.read('/hall.xml')
  expect(await files.write('/hall.xml', bytes('new'), undefined)).toBeUndefined()
  const results = await Promise.all(['a', 'b'].map((text) => files.write('/hall.xml', bytes(text), revision)))
  expect(results.filter(Boolean)).toEqual([await files.revisionOf('/hall.xml')])
  expect([readFileSync(at('maps/real.xml'), 'utf8'), statSync(at('maps/real.xml')).mode & 0o777]).toEqual([
    results[0] ? 'a' : 'b',
    0o640,
  ])
  expect(filesIn(at('maps'))).toEqual(['real.xml'])
})

test('URLs mean what they do in the game, and files are listed by kind', async () => {
  const art = {
    'public/art/a b.glb': 'A',
    'public/b.PNG': 'B',
    'public/.cache/c.glb': '',
    'public/node_modules/d.glb': '',
  }
  const inPublic = await served({ ...art, 'raw/e.fbx': 'E' })
  const { text, headers } = await inPublic.ask('/art/a%20b.glb?v=2')
  expect([text, (await inPublic.ask('/raw/e.fbx')).status]).toEqual(['A', 404])
  expect((await inPublic.ask('/art/a%20b.glb', { headers: { 'if-none-match': headers.etag } })).status).toBe(304)
  expect([await inPublic.files.list('model'), await inPublic.files.list('image')]).toEqual([
    ['/art/a%20b.glb'],
    ['/b.PNG'],
  ])
  const beside = await served({ ...art, 'raw/e.fbx': 'E', 'dist/art/a b.glb': 'A' }, { level: 'raw/hall.xml' })
  expect(await beside.files.list('model')).toEqual(['/art/a%20b.glb', '/raw/e.fbx'])
  expect([(await beside.ask('/b.PNG')).text, (await beside.ask('/raw/e.fbx')).text]).toEqual(['B', 'E'])
})

test('a dropped file goes beside the level, and replaces none', async () => {
  const { at, files } = await served({ 'public/maps/my crate.glb': 'old' })
  const { session } = await opened(files, { src: '/maps/hall.xml' })
  const drop = (name, text) => session.upload(name, bytes(text))
  expect([await drop('my crate.glb', 'new'), await drop('my crate.glb', 'new')]).toEqual([
    'my%20crate-2.glb',
    'my%20crate-2.glb',
  ])
  expect([await drop('run.js', ''), session.state.notice.message]).toEqual([
    undefined,
    expect.stringContaining('run.js was not added'),
  ])
  expect(filesIn(at('public/maps')).map((name) => readFileSync(at(`public/maps/${name}`), 'utf8'))).toEqual([
    'new',
    'old',
  ])
})

describe('the server refuses', () => {
  test('what is outside the project, hidden, or of no use to an editor', async () => {
    const given = { '.env': 'secret', '.git/a.xml': 'secret', 'keys.json': 'secret', 'main.ts': 'secret' }
    const { at, outer, ask, action, files } = await served(given, { level: 'hall.xml' })
    symlinkSync(outer('outside'), at('out'))
    symlinkSync(outer('outside/secret.xml'), at('link.xml'))
    symlinkSync(at('.env'), at('env.xml'))
    symlinkSync(at('main.ts'), at('main.xml'))
    const paths = [
      '/../outside/secret.xml',
      '/%2e%2e/outside/secret.xml',
      '/..%2foutside/secret.xml',
      '/..%5coutside/secret.xml',
    ]
    const others = [
      '/out/secret.xml',
      '/out/new/a.xml',
      '/link.xml',
      '/env.xml',
      '/main.xml',
      '/main.ts%00.xml',
      '/%zz.xml',
    ]
    const before = filesIn(outer())
    for (const url of [
      ...paths,
      ...others,
      ...Object.keys(given).map((name) => `/${name}`),
      `/${outer('outside/secret.xml')}`,
    ]) {
      const answers = [
        ask(url),
        ask(action('read', url)),
        ...['save', 'upload'].map((name) => ask(action(name, url), { method: 'POST' })),
      ]
      for (const { status } of await Promise.all(answers)) expect([400, 403], url).toContain(status)
    }
    expect([filesIn(outer()), await files.list('level')]).toEqual([before, []])
  })

  test('other pages, and a tab of another project', async () => {
    const { ask, action, origin, at } = await served({ 'public/hall.xml': HALL })
    for (const headers of [
      { host: 'game.example' },
      { origin: 'http://game.example' },
      { origin: 'null' },
      { 'sec-fetch-site': 'same-site' },
    ]) {
      expect((await ask('/hall.xml', { headers })).status).toBe(403)
      expect((await ask(action('save', '/a.xml'), { method: 'POST', headers })).status).toBe(403)
    }
    await expect(serverFiles('another', origin).write('/a.xml', bytes(''))).rejects.toThrow('another project')
    expect(filesIn(at('public'))).toEqual(['hall.xml'])
    expect((await ask('/hall.xml', { headers: { origin, 'sec-fetch-site': 'same-origin' } })).headers).toMatchObject({
      'content-security-policy': 'sandbox',
      'cross-origin-resource-policy': 'same-origin',
    })
  })

  test('a file that is too large, before it has come', async () => {
    const { ask, action } = await served()
    const headers = { 'content-length': 1e9 }
    expect(await ask(action('upload', '/a.glb'), { method: 'POST', headers })).toMatchObject({
      status: 413,
      text: expect.stringContaining('256 MB'),
    })
  })
})

test('the command says why it cannot start', async () => {
  const { at, origin } = await served({ 'notes.txt': 'words', 'world.xml': '<world/>' })
  const failed = async (code, message, ...args) =>
    expect(await footlight('edit', ...args, '--no-open')).toEqual({
      code,
      out: '',
      err: expect.stringContaining(message),
    })
  await failed(2, '--port takes a number', at('a.xml'), '--port', '8o')
  await failed(1, 'is in use. Give another with --port', at('a.xml'), '--port', new URL(origin).port)
  await failed(1, 'it is a folder', at())
  await failed(1, 'it is a world', at('world.xml'))
  await failed(1, 'a part of the path is a file', at('notes.txt/a.xml'))
  symlinkSync(at('gone.xml'), at('link.xml'))
  await failed(1, 'a link to something that is missing', at('link.xml'))
  await failed(1, 'ends in .xml', at('notes.txt'))
  await failed(1, 'no such file', at('a.xml'), '--components', at('game.tsx'))
  expect(() => checkInstalled((name) => name.startsWith('react'))).toThrow(
    'npm install --save-dev vite @react-three/drei',
  )
})

test('a module that does not compile gets a page that says where, and is bundled again when it changes', async () => {
  // The real page takes seconds to bundle, and the browser's tests load it.
  const at = scratch({
    'page.js': 'export const showEditor = (_, load) => load().then(alert)',
    'game.tsx': `export { components } from './door'`,
    'door.tsx': 'export const components = { Door: () => <b></i> }',
  })
  const bundle = () => bundlePage(at(), { page: at('page.js'), module: at('game.tsx') })
  const broken = await bundle()
  const html = pageHtml(broken, { src: '/a.xml', module: 'game.tsx' })
  expect(html).toMatch(/game\.tsx does not compile[^]*door\.tsx:1:\d+/)
  expect(html).not.toMatch(/<\/i>|\[\d+m/)
  writeFileSync(at('door.tsx'), 'export const components = { Door: () => <b>knock</b> }')
  const mended = await bundle()
  expect([await broken.isStale(), await mended.isStale(), mended.files.has(mended.entry)]).toEqual([true, false, true])
  expect([...mended.files.values()].join()).toContain('knock')
  utimesSync(at('door.tsx'), 1, 1)
  expect([await mended.isStale(), filesIn(at())]).toEqual([true, ['door.tsx', 'game.tsx', 'page.js']])
})

test('the base URL of a game’s module is where its files are served', async () => {
  const at = scratch({
    'page.js': 'export const showEditor = (_, load) => load().then(alert)',
    'game.ts': `export const model = import.meta.env.BASE_URL + 'door.glb'`,
  })
  const { files } = await bundlePage(at(), { page: at('page.js'), module: at('game.ts') })
  expect([...files.values()].join()).toMatch(/["`]\/door\.glb/)
})

test('the editor suggests near names, though its page is a production build', async () => {
  const at = scratch({
    'page.js': 'export const showEditor = (_, load) => load().then(alert)',
    'game.ts': `export { hint } from ${JSON.stringify(ownFile('src/formats/hint.ts'))}`,
  })
  const { files } = await bundlePage(at(), { page: at('page.js'), module: at('game.ts') })
  expect([...files.values()].join()).toContain('Did you mean')
})

test('a bake runs beside the server, and its file is named in the level', async () => {
  const level = `<level>\n  <Lightmap texelDensity="1" rays="8" workers="0">
    <Actor shape="box" size="4 0.2 4" static="true"/><Light position="0 2 0"/>\n  </Lightmap>\n  <NavMesh/>\n</level>`
  const { at, files } = await served({ 'public/hall.xml': level })
  const { session } = await opened(files)
  const shares = []
  session.subscribe(() => shares.push(session.state.baking?.progress))
  expect(await session.bake('lightmap'), session.state.notice?.message).toBe(true)
  expect(Math.max(...shares.filter(Boolean))).toBe(1)
  expect(filesIn(at('public'))).toEqual(['hall.lightmap', 'hall.xml'])
  expect(readFileSync(at('public/hall.xml'), 'utf8')).toBe(level.replace('"0"', '"0" src="hall.lightmap"'))
  expect((await footlight('check', at('public/hall.xml'))).code).toBe(0)

  const { bake } = files
  files.bake = (...args) => {
    const baking = bake(...args)
    session.cancelBake()
    return baking
  }
  expect([await session.bake('navmesh'), session.state.notice.message]).toEqual([false, 'The bake was cancelled.'])
})
