import * as pc from 'playcanvas'
import { createCanvas } from './create-canvas.js'
import { ALBEDO, AMBIENT, ROUGHNESS } from './lights/scene.js'

/** PlayCanvas's inverse-square falloff is 16 / (d² + 1), and its diffuse term is not divided by π. */
const PER_CANDELA = 1.25 / (16 * Math.PI)

const fromLinear = (r, g = r, b = r) => new pc.Color(r, g, b).gamma()

/** A PlayCanvas app with a camera and the grey material, and the means to fill and draw it. */
export function createApp(host, { position, target, fov, near: nearClip, far: farClip }) {
  const app = new pc.Application(createCanvas(host), { graphicsDeviceOptions: { antialias: false, alpha: false } })
  const add = (component, options, at = [0, 0, 0], size = [1, 1, 1]) => {
    const entity = new pc.Entity()
    entity.addComponent(component, options)
    entity.setPosition(...at)
    entity.setLocalScale(...size)
    app.root.addChild(entity)
    return entity
  }
  Object.assign(app.scene.lighting, { cookiesEnabled: false, areaLightsEnabled: false })
  app.scene.ambientLight = fromLinear(AMBIENT / Math.PI)
  add('camera', { fov, nearClip, farClip, clearColor: pc.Color.BLACK, toneMapping: pc.TONEMAP_NONE }, position).lookAt(
    ...target,
  )
  const material = new pc.StandardMaterial()
  Object.assign(material, { diffuse: fromLinear(ALBEDO), useMetalness: true, metalness: 0, gloss: 1 - ROUGHNESS })
  material.update()

  let drawCalls = 0
  return {
    app,
    add,
    material,
    addLight: ({ color, intensity, range, position: at }, options) => {
      // An intensity below 1 would be applied in gamma space, so it goes into the colour.
      const glow = fromLinear(...color.map((channel) => channel * intensity * PER_CANDELA))
      return add(
        'light',
        { type: 'omni', color: glow, range, falloffMode: pc.LIGHTFALLOFF_INVERSESQUARED, ...options },
        at,
      )
    },
    contender: (move) => ({
      gl: app.graphicsDevice.gl,
      drawCalls: () => drawCalls,
      frame(index) {
        move(index)
        const before = app.graphicsDevice._drawCallsPerFrame
        app.update(1 / 60)
        app.render()
        drawCalls = app.graphicsDevice._drawCallsPerFrame - before
      },
    }),
  }
}
