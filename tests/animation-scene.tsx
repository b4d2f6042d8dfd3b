import { Actor } from 'footlight'
import { AnimationMixer, LoopOnce, Vector3 } from 'three'
import { expect } from 'vitest'
import { readModelFile } from './corpus.js'
import { play, quiet } from './play.js'

export const GUARD = 'stories/public/guard.glb'
/** In front of the default camera, and behind it. */
export const SEEN = [0, -1, -5]
export const UNSEEN = [0, -1, 50]

export const Guard = (props) => <Actor name="guard" model="/guard.glb" position={SEEN} animation="Run" {...props} />
export const skinOf = (actor) => actor.getObjectByProperty('isSkinnedMesh', true)
/** A node, found without the actor's knowing. */
export const unasked = (actor, name) => actor.getObjectsByProperty('name', name)[0]
export const placeOf = (object) => object.getWorldPosition(new Vector3())

export const start = async (scene, options = {}) => quiet(await play(scene, { assets: 'stories/public', ...options }))

/** A model as three's own mixer poses it. Each of `clips` is `[name, time, weight]`. */
export async function mixed(path, ...clips) {
  const model = await readModelFile(path)
  const mixer = new AnimationMixer(model.scene)
  for (const [name, time, weight = 1] of clips) {
    const action = mixer.clipAction(model.clips.find((clip) => clip.name === name)).setLoop(LoopOnce, 1)
    Object.assign(action.play(), { time, weight, clampWhenFinished: true })
  }
  mixer.update(0)
  model.scene.updateMatrixWorld(true)
  return model.scene
}

/** Some of the vertices of each mesh, in the world. */
export function verticesOf(root, most = 60) {
  const points = []
  root.traverse((mesh) => {
    const count = mesh.isMesh ? mesh.geometry.attributes.position.count : 0
    for (let i = 0; i < count; i += Math.ceil(count / most))
      points.push(mesh.getVertexPosition(i, new Vector3()).applyMatrix4(mesh.matrixWorld))
  })
  return points
}

export function expectSamePose(actor, reference, tolerance = 1e-4) {
  actor.updateMatrixWorld(true)
  const expected = verticesOf(reference)
  const size = Math.max(1, ...expected.map((point) => point.length()))
  const gaps = verticesOf(actor).map((point, i) => point.sub(actor.position).distanceTo(expected[i]))
  expect(gaps).toHaveLength(expected.length)
  expect(Math.max(...gaps)).toBeLessThan(tolerance * size)
}
