import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js'
import { Engine } from '@babylonjs/core/Engines/engine.js'
import { ClusteredLightContainer } from '@babylonjs/core/Lights/Clustered/index.js'
import { PointLight } from '@babylonjs/core/Lights/pointLight.js'
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js'
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js'
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js'
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js'
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js'
import { Mesh } from '@babylonjs/core/Meshes/mesh.js'
import { Scene } from '@babylonjs/core/scene.js'
import { createCanvas } from '../create-canvas.js'
import { ALBEDO, AMBIENT, CAMERA, createLights, FLOOR, PILLAR, pillars, placeAt, ROUGHNESS } from './scene.js'

export default async function setUp(params, host) {
  const canvas = createCanvas(host)
  const engine = new Engine(canvas, false, { alpha: false, stencil: false })
  const scene = new Scene(engine)
  scene.useRightHandedSystem = true
  scene.skipPointerMovePicking = true
  scene.clearColor = new Color4(0, 0, 0, 1)
  scene.ambientColor = Color3.White()

  const camera = new FreeCamera('camera', new Vector3(...CAMERA.position), scene)
  camera.setTarget(new Vector3(...CAMERA.target))
  // Depth slices span the camera's range, so it ends just past the floor.
  Object.assign(camera, { fov: (CAMERA.fov * Math.PI) / 180, minZ: CAMERA.near, maxZ: 80 })

  const material = new PBRMaterial('stone', scene)
  Object.assign(material, { metallic: 0, roughness: ROUGHNESS, useGLTFLightFalloff: true })
  material.albedoColor.setAll(ALBEDO)
  material.ambientColor.setAll(AMBIENT / Math.PI)
  const [width, height, depth] = PILLAR
  const boxes = pillars.map((position) => {
    const box = CreateBox('pillar', { width, height, depth }, scene)
    box.position.fromArray(position)
    return box
  })
  for (const mesh of [Mesh.MergeMeshes(boxes), CreateGround('floor', { width: FLOOR, height: FLOOR }, scene)]) {
    mesh.material = material
    mesh.freezeWorldMatrix()
  }

  const lights = createLights(params)
  const nodes = lights.map(({ color, intensity, range }) =>
    Object.assign(new PointLight('light', new Vector3(), scene, true), {
      diffuse: new Color3(...color),
      intensity,
      range,
    }),
  )
  const container = new ClusteredLightContainer('lights', [], scene)
  for (const node of nodes) container.addLight(node)
  await scene.whenReadyAsync()

  return {
    gl: canvas.getContext('webgl2'),
    frame(index) {
      for (let i = 0; i < lights.length; i++) {
        const { x, y, z } = placeAt(lights[i], index)
        nodes[i].position.set(x, y, z)
      }
      engine.beginFrame()
      scene.render()
      engine.endFrame()
    },
  }
}
