import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { useFpsControls, World } from 'footlight'
import { Physics } from 'footlight/physics'
import { createRef } from 'react'
import { onTestFinished } from 'vitest'
import { Pacer } from '../src/level/streaming/pacer.js'
import { play } from './play.js'

export const HALL = `<level version="1" name="hall">
  <Actor name="crate" shape="box" position="0 2 -3" rotation="0 45 0" body="box"/>
  <Actor name="floor" shape="box" size="20 1 20" position="0 -0.5 0" static="true" body="box" material.color="#8a8175"/>
  <Light name="torch" position="2 2 0" range="8" flicker="true"><Emitter preset="fire"/></Light>
</level>`

export const entry = (name, src, z, distances = 'loadWithin="25" unloadBeyond="35"') =>
  `<level name="${name}" src="${src}" position="0 0 ${z}" ${distances}/>`

export const worldOf = (...entries) => `<world version="1">${entries.join('')}</world>`

export const HALLS = {
  'hall.xml': HALL,
  'world.xml': worldOf(entry('hall', 'hall.xml', 0), entry('far-hall', 'hall.xml', -60)),
}

/** The hall, with that many more static actors before its floor. Their tag keeps them from being packed. */
export const crowded = (count) =>
  HALL.replace(/<Actor/, (first) => {
    const posts = Array.from(
      { length: count },
      (_, i) => `<Actor tags="post" static="true" shape="box" size="0.1" position="9 ${i} 9"/>`,
    )
    return posts.join('\n') + first
  })

/** A folder with these files, removed after the test. */
export function folderOf(files) {
  const assets = mkdtempSync(join(tmpdir(), 'footlight-world-'))
  onTestFinished(() => rmSync(assets, { recursive: true }))
  const write = (name, text) => writeFileSync(join(assets, name), text)
  for (const [name, text] of Object.entries(files)) write(name, text)
  return { assets, write }
}

export function Player({ position = [0, 0, 5] }) {
  useFpsControls({ position })
  return null
}

/** Plays `world.xml` inside `<Physics>`. */
export async function playWorld(files = HALLS, { props = {}, children = <Player />, ...options } = {}) {
  const { assets, write } = folderOf(files)
  const ref = createRef()
  const game = await play(
    <Physics>
      <World ref={ref} src="/world.xml" {...props} />
      {children}
    </Physics>,
    { assets, ...options },
  )
  const states = () => Object.fromEntries(ref.current.levels.map(({ name, state }) => [name, state]))
  const go = (z, ticks = 1) => {
    game.actor('player').teleport([0, 0, z])
    return game.step(ticks)
  }
  return Object.assign(game, { world: ref.current, states, go, write })
}

/** Keeps a file from arriving until the result is called, as a slow network would. */
export function delay({ engine: { host } }, name) {
  const { read } = host
  let arrive
  const arrived = new Promise((resolve) => (arrive = resolve))
  host.read = async (url, ...rest) => {
    if (url.endsWith(name)) await arrived
    return read(url, ...rest)
  }
  return arrive
}

/** Has ticks run between the steps of streaming, as they do in a browser. */
export function tickBetweenSlices({ engine }) {
  const pacer = engine.system(Pacer)
  const perform = pacer.perform.bind(pacer)
  pacer.perform = async (work, large) => {
    await Promise.resolve()
    engine.step(2)
    return perform(work, large)
  }
}

export const poses = ({ engine }, ...names) =>
  names.map((name) => [...engine.actor(name).position, ...engine.actor(name).quaternion])
