import { AnimationMixer, LoopOnce, Vector3 } from 'three'

export const meshesOf = (scene) => scene.getObjectsByProperty('isMesh', true)

export const triangleCount = (scene) => meshesOf(scene).reduce((sum, mesh) => sum + mesh.geometry.index.count / 3, 0)

export function worldPoints(scene, deformed = true) {
  scene.updateMatrixWorld(true)
  return meshesOf(scene).flatMap((mesh) => {
    const { position } = mesh.geometry.attributes
    return Array.from({ length: position.count }, (_, i) => {
      const point = deformed ? mesh.getVertexPosition(i, new Vector3()) : new Vector3().fromBufferAttribute(position, i)
      return point.applyMatrix4(mesh.matrixWorld)
    })
  })
}

export function poseAt({ scene, clips }, name, time) {
  const mixer = new AnimationMixer(scene)
  const action = mixer.clipAction(clips.find((clip) => clip.name === name)).setLoop(LoopOnce, 1)
  action.play().clampWhenFinished = true
  mixer.update(time)
  scene.updateMatrixWorld(true)
  return scene
}
