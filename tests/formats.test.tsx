import { animatorOf, useInput } from 'footlight'
import { reportToHtml } from 'footlight/editor'
import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { SavedState } from '../src/contracts/saved.js'
import { logged, play } from './play.js'
import { playEveryPart } from './saves-every-part.js'

const stored = (path) => JSON.parse(readFileSync(`tests/${path}`, 'utf8'))

/** What releases have written. When one no longer opens, it is the reader that must change. */
const FROZEN = {
  'fixtures/bindings.json': '4dec38d8622e',
  'fixtures/draft-v1.json': 'cb52510c94e2',
  'fixtures/recording-v1.json': '85b2565d3f8e',
  'fixtures/report-v1.json': '36509a63ef8a',
  'fixtures/slots-v1.json': 'e6199a8482ab',
  'graphs/halls-v1.nav': 'c2f2fea5a25e',
  'level-files/v1/hall.xml': '293c8b9f7d0c',
  'level-files/v1/world.xml': '1c0c21319e4f',
  'level-files/v1/yard.scene': '72dbf7108aa1',
  'lightmaps/version-1.lightmap': '2b6f6041026e',
  'navmeshes/version-1.navmesh': '153dac8549c8',
  'saves/version-1-every-part.json': 'a8480673dd6a',
  'saves/version-1.json': '565b4a0af6b7',
}

test('the files that stand for earlier releases are as they were written', () => {
  const digest = (path) => {
    const bytes = readFileSync(`tests/${path}`, 'latin1')
    // A checkout may convert the line endings of text.
    const text = /\.(json|xml|scene)$/.test(path) ? bytes.replaceAll('\r\n', '\n') : bytes
    return createHash('sha256').update(text, 'latin1').digest('hex').slice(0, 12)
  }
  expect(Object.fromEntries(Object.keys(FROZEN).map((path) => [path, digest(path)]))).toEqual(FROZEN)
})

/** These are registered for an identity or for a turn in a load, and write nothing of their own. */
const STATELESS = ['navMeshes', 'view', 'sound', 'shot', 'sight']

test.each(['exact', 'portable'])('a save of version 1 with every part opens whole: %s', async (kind) => {
  const save = stored('saves/version-1-every-part.json')
  // As after an upgrade of Rapier or of Footlight.
  if (kind === 'portable') delete save.systems.physics[0].exact
  const game = await playEveryPart()
  const { engine } = game
  await engine.load(save)

  const { parts, aspects, holdings } = engine.system(SavedState)
  const written = [save.systems, ...Object.values(save.actors)].flatMap(Object.keys)
  const keys = [...parts, ...aspects, ...holdings].map(({ key }) => key)
  expect(keys.filter((key) => !written.includes(key) && !STATELESS.includes(key))).toEqual([])
  delete save.systems.physics[0].exact
  expect(await engine.save()).toMatchObject(save)

  expect([engine.tick, game.actor('flag').visible, game.actor('porch/vase').position.x]).toEqual([30, false, 3])
  expect([game.actor('sentry').state, game.actor('line').graph.isNodeOpen(3)]).toEqual(['walking', false])
  expect(game.actor('sky').hour).toBeCloseTo(18, 1)
  expect(game.sounds.map(({ volume, speed }) => [volume, speed])).toEqual([
    [1, 1.5],
    [0.25, 1],
  ])

  const notes = []
  engine.bus.on('note', (note) => notes.push(note))
  await game.step(30)
  // It has been one second since each of these set out.
  expect(game.actor('shot').position.x).toBeCloseTo(-8 + 3)
  expect(game.actor('weight').position.y).toBeCloseTo(9 - 9.81 / 2, 0)
  expect(game.actor('sentry').position.x).toBeCloseTo(2)
  expect(game.actor('porter').position.x).toBeCloseTo(-23 + 2, 0)
  expect(Math.hypot(game.actor('bob').position.x - 5, game.actor('bob').position.y - 3)).toBeCloseTo(1, 1)
  expect(game.actor('crate').position.y).toBeGreaterThan(0.4)
  expect([notes, animatorOf(game.actor('figure')).getWeight('Run')]).toEqual([['waiting'], 1])
  await Promise.all([game.actor('world').load('vault'), game.step(5)])
  expect(game.actor('vault/vase').position.y).toBe(4)
  expect([logged(game), logged(game, 'warn')]).toEqual([[], []])
})

test('a report of version 1 is shown, and a newer one is refused', () => {
  const report = stored('fixtures/report-v1.json')
  const page = reportToHtml(report)
  for (const words of ['The well is dry', 'guard.glb', 'sight', report.stats.triangles.toLocaleString('en')])
    expect(page).toContain(words)
  expect(() => reportToHtml({ ...report, version: 2 })).toThrow('has version 2, not 1. Upgrade Footlight.')
})

test('key bindings that a game has stored are bound again', async () => {
  let input
  function Keys() {
    input = useInput()
    return null
  }
  const game = await play(<Keys />)
  const bindings = stored('fixtures/bindings.json')
  for (const [action, keys] of Object.entries(bindings)) input.bind(action, keys)
  expect(input.bindings).toMatchObject(bindings)
  expect(logged(game)).toEqual([])
})
