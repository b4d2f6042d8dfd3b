import * as pc from 'playcanvas'
import { createApp } from '../playcanvas-app.js'
import {
  CAMERA,
  createLights,
  FACE,
  FLOOR,
  INTENSITY,
  isNear,
  MOVER,
  moverAt,
  PILLAR,
  pillars,
  RANGE,
} from './scene.js'

export default function setUp(params, host) {
  const { app, add, addLight, material, contender } = createApp(host, CAMERA)
  // Its atlas is four by four lights, each three faces wide.
  Object.assign(app.scene.lighting, {
    cells: new pc.Vec3(36, 4, 36),
    maxLightsPerCell: 12,
    shadowsEnabled: true,
    shadowType: pc.SHADOW_PCF3_32F,
    shadowAtlasResolution: 4 * 3 * FACE,
  })

  const batchGroupId = app.batcher.addGroup('pillars', false, 1000).id
  for (const position of pillars) add('render', { type: 'box', batchGroupId, material }, position, PILLAR)
  add('render', { type: 'plane', material, castShadows: false }, [0, 0, 0], [FLOOR, 1, FLOOR])
  const mover = add('render', { type: 'box', material }, moverAt(0), [MOVER, MOVER, MOVER])

  const lights = createLights(params)
  const nodes = lights.map((light) =>
    addLight(
      { ...light, intensity: INTENSITY, range: RANGE },
      { castShadows: true, shadowBias: 0.2, normalOffsetBias: 0.05 },
    ),
  )
  let from
  return contender((index) => {
    const to = moverAt(index)
    mover.setPosition(...to)
    lights.forEach((light, i) => {
      if (!params.realtime && (!from || isNear(light, from) || isNear(light, to)))
        nodes[i].light.shadowUpdateMode = pc.SHADOWUPDATE_THISFRAME
    })
    from = to
  })
}
