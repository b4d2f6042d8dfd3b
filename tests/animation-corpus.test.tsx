import { Actor, animatorOf } from 'footlight'
import { join } from 'node:path'
import { Box3 } from 'three'
import { expect, test } from 'vitest'
import { expectSamePose, mixed, start, verticesOf } from './animation-scene.js'
import { corpus, withCorpus } from './corpus.js'
import { logged } from './play.js'

withCorpus('real rigs', () => {
  test.each([
    'art/characters/Knight.glb',
    'fbx/assimp/huesitos.fbx',
    'x/minetest/character.x',
    'gltf/khronos/Fox.glb',
    'gltf/khronos/RiggedSimple.glb',
    'gltf/khronos/AnimatedMorphCube.glb',
    'gltf/khronos/InterpolationTest.glb',
  ])("%s is posed as by three's mixer, and stays in its bounds", async (path) => {
    const game = await start(<Actor name="it" model={path} />, { assets: corpus })
    const actor = game.actor('it')
    for (const { name, duration } of animatorOf(actor).clips.slice(0, path.includes('Knight') ? 1 : 9)) {
      const time = duration * 0.37
      animatorOf(actor).play(name, { time, speed: 0, fade: 0 })
      expectSamePose(actor, await mixed(join(corpus, path), [name, time]))
      const { reach } = actor.getObjectByProperty('isMesh', true).lazyPose
      expect(reach.containsBox(new Box3().setFromPoints(verticesOf(actor)))).toBe(true)
    }
    expect(logged(game)).toEqual([])
  })
})
