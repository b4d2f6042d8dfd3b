import assert from 'node:assert/strict'
import 'footlight/core'
import { renderGame } from 'footlight/testing'
import { Mesh, Object3D } from 'three'
import { Scene } from './scene.js'

export async function play() {
  const game = await renderGame(<Scene />)
  await game.hold('forward', { ticks: 60 })
  assert.ok(game.actor('player').position.z < 3)
  // r3f loads three with require and Footlight with import. Both must get the same copy.
  assert.ok(game.scene.getObjectByName('ball') instanceof Mesh)
  assert.ok(game.actor('crate') instanceof Object3D)
  await game.unmount()
  return game.engine.tick
}
