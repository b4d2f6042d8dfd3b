import { consoleSink } from 'footlight/core'
import { renderGame } from 'footlight/testing'
import { Fragment, StrictMode } from 'react'
import { Vector3 } from 'three'
import { expect } from 'vitest'
import { drawn, sameMatrices } from './drawn.js'
import { emptyTree, moved, walk } from './lifecycles-moves.js'
import { LOOSE, movesItself, nameOf, Scene } from './lifecycles-scene.js'

const NAMED = ['Actor', 'Actors', 'Light', 'Emitter', 'Sound', 'Trigger', 'NavAgent']
const isPending = ({ props }) => props.pending
const same = (promise, actual, expected) => expect(actual, promise).toEqual(expected)

async function start(tree, phase, strict) {
  const Mode = strict ? StrictMode : Fragment
  const run = { tree, phase, live: false, inTick: [] }
  const element = () => (
    <Mode>
      <Scene run={run} />
    </Mode>
  )
  const game = await renderGame(element(), { assets: 'stories/public' })
  game.engine.log.removeSink(consoleSink)
  const make = (move) => {
    run.tree = moved(run.tree, move)
    run.render()
  }
  return Object.assign(run, { game, make, show: () => game.rerender(element()) })
}

const faults = ({ game }) =>
  game.engine.log.entries.filter(({ level }) => level === 'warn' || level === 'error').map(({ message }) => message)

function counts({ rapier: { world } }) {
  return { bodies: world.bodies.len(), colliders: world.colliders.len(), joints: world.impulseJoints.len() }
}

/** The matrices of what stands still, by geometry and colour. */
function picture({ game }) {
  const groups = {}
  for (const { geometry, material, matrix } of drawn(game.scene)) {
    const color = material.color?.getHexString()
    if (material.isMeshStandardMaterial && color !== LOOSE)
      (groups[`${geometry.attributes.position.count} ${color}`] ??= []).push(matrix)
  }
  return groups
}

function checkPicture(run, fresh) {
  const [actual, expected] = [picture(run), picture(fresh)]
  const sizes = (groups) => Object.fromEntries(Object.entries(groups).map(([key, list]) => [key, list.length]))
  same('As much is drawn as in a fresh game', sizes(actual), sizes(expected))
  const astray = Object.keys(actual).filter((key) => !sameMatrices(actual[key], expected[key]))
  same('All is drawn where it is in a fresh game', astray, [])
}

function checkColliders(run, fresh, nodes) {
  const unsure = ([node, above]) => [node, ...above].some(movesItself)
  const cast = ({ game, physics }, { x, z }) => {
    const exclude = nodes.filter(unsure).flatMap(([node]) => game.engine.find(nameOf(node)) ?? [])
    const how = { range: 200, exclude, ignores: ['player', 'agent'] }
    return 100 - (physics.castRay([x + 0.013, 100, z + 0.007], [0, -1, 0], how)?.distance ?? 200)
  }
  for (const [node] of nodes.filter((each) => !unsure(each) && NAMED.includes(each[0].type))) {
    const centre = run.game.actor(nameOf(node)).getWorldPosition(new Vector3())
    const top = cast(run, centre)
    expect(top, 'Rays meet what they do in a fresh game').toBeCloseTo(cast(fresh, centre), 2)
    if (node.type === 'Actor' && node.props.body && node.props.look === 'box')
      expect(top, 'A ray meets a fixed box').toBeGreaterThan(centre.y)
  }
  same('Rapier has the colliders of a fresh game', counts(run).colliders, counts(fresh).colliders)
  // A hinge has a further body and joint if its ends were turned differently when it was made.
  if (!nodes.some(([{ props }]) => props.joint === 'hinge'))
    same('Rapier holds what a fresh game does', counts(run), counts(fresh))
}

function checkNames({ game: { engine } }, nodes) {
  const lost = nodes.filter((node) => NAMED.includes(node.type) && !engine.find(nameOf(node)))
  same('All is found by name', lost, [])
  for (const tag of ['a', 'b']) {
    const tagged = nodes.filter(({ props }) => props.tag === tag).map(nameOf)
    const found = engine.tagged(tag).map(({ name }) => name)
    same('All is found by tag', found.toSorted(), tagged.toSorted())
  }
  const actors = ({ type, props }) => ({ Root: 1, NavMesh: 1, Player: 1, Actor: 1, Actors: props.count })[type] ?? 0
  const total = nodes.reduce((sum, node) => sum + actors(node), 0)
  same('Actors are counted', engine.stats.actors, total)
}

async function check(run, load) {
  const fresh = await start(run.tree, run.phase, false)
  try {
    await fresh.game.step(3)
    await run.game.step(3)
    const compare = () => {
      same('Nothing is logged', faults(run), [])
      checkPicture(run, fresh)
      same('As many lights shine', run.game.engine.stats.lights, fresh.game.engine.stats.lights)
      // While a boundary is pending, React keeps what it last showed there, whatever the tree says now.
      if (walk(run.tree).some(([node]) => isPending(node))) return
      checkColliders(run, fresh, walk(run.tree))
      checkNames(
        run,
        walk(run.tree).map(([node]) => node),
      )
    }
    compare()
    const save = JSON.stringify(await run.game.engine.save())
    if (!load) return
    await run.game.engine.load(JSON.parse(save))
    await run.game.step(3)
    compare()
  } finally {
    await fresh.game.unmount()
  }
}

async function playRound(run, moves) {
  const rushed = []
  run.live = true
  for (const [when, move] of moves) {
    if (when === 'tick') run.inTick.push(move)
    else run.tree = moved(run.tree, move)
    if (when === 'rush') {
      rushed.push(run.show())
      run.game.engine.step()
    } else if (when !== 'with') {
      if (when === 'between') await run.show()
      await run.game.step(2)
    }
  }
  await Promise.all([...rushed, run.show()])
  await run.game.hold(['forward', 'use'], { ticks: 6 })
  run.live = false
}

/** A camera that has met the floor leaves a tree of its triangles, which lasts as long as the floor. */
const heapsOf = ({ game }) =>
  game.engine.heaps
    .dump()
    .map(({ heap, name }) => `${heap} ${name}`)
    .filter((entry) => entry !== 'picking box BVH')
const tasksOf = ({ game }) => game.engine.tasks.list().map(({ name }) => name)

/** Plays rounds of moves, and throws at the first broken promise. */
export async function runScript(script, { strict }) {
  const run = await start(emptyTree(), 0, strict)
  try {
    await run.game.step(1)
    const bare = [heapsOf(run).toSorted(), counts(run), 1]
    for (const [round, moves] of script.entries()) {
      await playRound(run, moves)
      await check(run, round % 3 === 2 || round === script.length - 1)
    }
    run.tree = emptyTree()
    await run.show()
    // Long enough for sounds to ring out.
    await run.game.step(70)
    same('All is given back', [heapsOf(run).toSorted(), counts(run), run.game.engine.stats.actors], bare)
    same('Nothing is logged', faults(run), [])
  } finally {
    await run.game.unmount()
  }
  same('Nothing is left after unmounting', [heapsOf(run), tasksOf(run)], [[], []])
}
