import * as pc from 'playcanvas'
import { createCanvas } from '../create-canvas.js'
import { ALBEDO, AMBIENT, CAMERA, createLights, FLOOR, PILLAR, pillars, placeAt, ROUGHNESS } from './scene.js'

/** PlayCanvas's inverse-square falloff is 16 / (d² + 1), and its diffuse term is not divided by π. */
const PER_CANDELA = 1.25 / (16 * Math.PI)

const fromLinear = (r, g = r, b = r) => new pc.Color(r, g, b).gamma()

export default function setUp(params, host) {
  const app = new pc.Application(createCanvas(host), { graphicsDeviceOptions: { antialias: false, alpha: false } })
  const add = (component, options) => {
    const entity = new pc.Entity()
    entity.addComponent(component, options)
    app.root.addChild(entity)
    return entity
  }

  // Cells of about a metre, and none of the features that the scene does not use.
  const { lighting } = app.scene
  lighting.cells = new pc.Vec3(48, 4, 48)
  lighting.maxLightsPerCell = params.count > 64 ? 24 : 12
  lighting.maxLights = Math.max(255, params.count)
  lighting.shadowsEnabled = false
  lighting.cookiesEnabled = false
  lighting.areaLightsEnabled = false
  app.scene.ambientLight = fromLinear(AMBIENT / Math.PI)

  const { fov, near: nearClip, far: farClip } = CAMERA
  const camera = add('camera', { fov, nearClip, farClip, clearColor: pc.Color.BLACK, toneMapping: pc.TONEMAP_NONE })
  camera.setPosition(...CAMERA.position)
  camera.lookAt(...CAMERA.target)

  const material = new pc.StandardMaterial()
  Object.assign(material, { diffuse: fromLinear(ALBEDO), useMetalness: true, metalness: 0, gloss: 1 - ROUGHNESS })
  material.update()
  const unshadowed = { material, castShadows: false, receiveShadows: false }
  const batchGroupId = app.batcher.addGroup('pillars', false, 1000).id
  for (const position of pillars) {
    const pillar = add('render', { type: 'box', batchGroupId, ...unshadowed })
    pillar.setPosition(...position)
    pillar.setLocalScale(...PILLAR)
  }
  add('render', { type: 'plane', ...unshadowed }).setLocalScale(FLOOR, 1, FLOOR)

  const lights = createLights(params)
  const nodes = lights.map(({ color, intensity, range }) =>
    add('light', {
      type: 'omni',
      // An intensity below 1 would be applied in gamma space, so it goes into the colour.
      color: fromLinear(...color.map((channel) => channel * intensity * PER_CANDELA)),
      range,
      falloffMode: pc.LIGHTFALLOFF_INVERSESQUARED,
    }),
  )

  let drawCalls = 0
  return {
    gl: app.graphicsDevice.gl,
    drawCalls: () => drawCalls,
    frame(index) {
      for (let i = 0; i < lights.length; i++) {
        const { x, y, z } = placeAt(lights[i], index)
        nodes[i].setPosition(x, y, z)
      }
      const before = app.graphicsDevice._drawCallsPerFrame
      app.update(1 / 60)
      app.render()
      drawCalls = app.graphicsDevice._drawCallsPerFrame - before
    },
  }
}
