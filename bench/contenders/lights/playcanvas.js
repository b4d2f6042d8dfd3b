import * as pc from 'playcanvas'
import { createApp } from '../playcanvas-app.js'
import { CAMERA, createLights, FLOOR, PILLAR, pillars, placeAt } from './scene.js'

export default function setUp(params, host) {
  const { app, add, addLight, material, contender } = createApp(host, CAMERA)
  // Cells of about a metre, and none of the features that the scene does not use.
  const { lighting } = app.scene
  lighting.cells = new pc.Vec3(48, 4, 48)
  lighting.maxLightsPerCell = params.count > 64 ? 24 : 12
  lighting.maxLights = Math.max(255, params.count)
  lighting.shadowsEnabled = false

  const unshadowed = { material, castShadows: false, receiveShadows: false }
  const batchGroupId = app.batcher.addGroup('pillars', false, 1000).id
  for (const position of pillars) add('render', { type: 'box', batchGroupId, ...unshadowed }, position, PILLAR)
  add('render', { type: 'plane', ...unshadowed }, [0, 0, 0], [FLOOR, 1, FLOOR])

  const lights = createLights(params)
  const nodes = lights.map((light) => addLight(light))
  return contender((index) => {
    for (let i = 0; i < lights.length; i++) {
      const { x, y, z } = placeAt(lights[i], index)
      nodes[i].setPosition(x, y, z)
    }
  })
}
