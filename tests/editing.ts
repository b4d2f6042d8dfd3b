import { readdirSync, readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { memoryFiles } from '../src/editing/memory-files.js'
import { EditSession } from '../src/editing/session.js'
import { prop } from '../src/level/descriptions/prop.js'
import { all, clean, plain } from './level-files.js'

export const HALL = `<?xml version="1.0" encoding="UTF-8"?>
<level version="1" name="great hall">
  <!-- Où l'on entre: 5 € -->
  <Actor name="floor" shape="box" size="20 1 20" position="0 -0.50 0" static="true" material.color='#8a8175'/>
  <Actor name="table" position="2 0 1" rotation="0 90 0" scale="2">
    <Actor name="cup" shape="cylinder" position="0.5 1 0"/> <!-- full -->
  </Actor>

  <Light name="torch"
         position="2 2 0"
         flicker="true">
    <Emitter preset="fire"/>
  </Light>
</level>
`

export const COMPONENTS = { Door: { props: { locked: prop.boolean(), swing: prop.angle(), sign: prop.text() } } }

export const textOf = (bytes) => Buffer.from(bytes).toString()

export const samples = () =>
  readdirSync(new URL('level-files/v1', import.meta.url))
    .map((name) => [name, readFileSync(new URL(`level-files/v1/${name}`, import.meta.url), 'utf8')])
    .filter(([, text]) => text.includes('<level v'))

/** Opens `/hall.xml` among `given`, which is its text, or files by URL, or the files of another session. */
export async function opened(given = HALL, options = {}) {
  const files = given.read ? given : memoryFiles(given.length === undefined ? given : { '/hall.xml': given })
  const session = new EditSession({ src: '/hall.xml', files, components: COMPONENTS, drafts: false, ...options })
  await session.open()
  return {
    session,
    files,
    named: (name) => all(session.state.tree.nodes).find(({ props }) => props.name === name),
    disk: (url = '/hall.xml') => textOf(files.contents.get(url)),
    put: (text, url = '/hall.xml') => files.contents.set(url, Buffer.from(text)),
  }
}

export function expectReadsBack(session) {
  const read = clean(session.toBytes(), { components: COMPONENTS })
  expect(plain(read.nodes)).toEqual(plain(session.state.tree.nodes))
}

/** The lines of `after` that are not as in `before`, which has as many. */
export function changedLines(before, after) {
  const [was, is] = [before, after].map((text) => text.split('\n'))
  expect(is).toHaveLength(was.length)
  return is.filter((line, i) => line !== was[i])
}

export const THEIRS = HALL.replace('cylinder', 'sphere')
export const BY_HAND = `local y = 3 -- the ledge
    return { nodes = { { position = { 0, 0, 0 } }, { position = { 4, y, 0 } } }, adjacency = { { 2 }, { 1 } } }`
export const brighten = ({ session, named }, intensity = 5) => session.setProps(named('torch').id, { intensity })

/** Stands in for the page's storage of drafts. */
export function storage(items = new Map()) {
  const getItem = (key) => items.get(key) ?? null
  return { items, getItem, setItem: (key, text) => items.set(key, text), removeItem: (key) => items.delete(key) }
}
