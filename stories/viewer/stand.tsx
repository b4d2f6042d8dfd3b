import { Actor, animatorOf, SkeletonView, type ActorObject } from 'footlight'
import { createHierarchy } from 'footlight/core'
import { useRef, useState, type ReactElement } from 'react'
import { Box3, Matrix4, Vector3, type Mesh } from 'three'

/** The longest side of whatever is shown, in metres. */
const ROOM = 2.2

export interface Facts {
  /** In metres. */
  size: Vector3
  triangles: number
  clips: string[]
  nodes: number
  levels: number
  tree: string
}

function survey(actor: ActorObject): { facts: Facts; box: Box3 } {
  actor.updateWorldMatrix(true, false)
  // Only this one of three's two updates tells a skin where it is.
  actor.updateMatrixWorld(true)
  const hierarchy = createHierarchy(actor)
  const [box, point] = [new Box3(), new Vector3()]
  let triangles = 0
  hierarchy.walk((node) => {
    const mesh = node as Mesh
    if (!mesh.isMesh) return
    const { index, attributes } = mesh.geometry
    const toActor = new Matrix4().copy(actor.matrixWorld).invert().multiply(mesh.matrixWorld)
    for (let i = 0; i < attributes.position.count; i++)
      box.expandByPoint(mesh.getVertexPosition(i, point).applyMatrix4(toActor))
    triangles += (index ?? attributes.position).count / 3
  })
  const clips = animatorOf(actor).clips.map(({ name }) => name)
  const facts = { size: box.getSize(new Vector3()), triangles, clips, ...hierarchy.info(), tree: hierarchy.dump() }
  hierarchy.dispose()
  return { facts, box }
}

interface StandProps {
  model: string
  clip: string | undefined
  speed: number
  skeleton: boolean
  onFacts: (facts: Facts) => void
}

/** Shows a model of any size at one size, standing on the origin. */
export function Stand({ model, clip, speed, skeleton, onFacts }: StandProps): ReactElement {
  const actor = useRef<ActorObject>(null)
  const [fit, setFit] = useState<{ scale: number; position: Vector3 }>()
  const measure = (): void => {
    const { facts, box } = survey(actor.current!)
    const scale = ROOM / (Math.max(...facts.size) || ROOM)
    setFit({
      scale,
      position: box
        .getCenter(new Vector3())
        .setY(box.isEmpty() ? 0 : box.min.y)
        .multiplyScalar(-scale),
    })
    onFacts(facts)
  }
  return (
    <Actor ref={actor} model={model} animation={{ clip, speed }} visible={!!fit} onLoad={measure} {...fit}>
      {fit && skeleton && <SkeletonView xray />}
    </Actor>
  )
}
