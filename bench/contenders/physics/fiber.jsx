import { useFrame } from '@react-three/fiber'
import { InstancedRigidBodies, Physics, RigidBody, useRapier } from '@react-three/rapier'
import { useEffect } from 'react'
import { BoxGeometry, MeshStandardMaterial } from 'three'
import { mountCanvas } from '../mount-canvas.jsx'
import { AMBIENT, CAMERA, COLORS, createBoxes, FLOOR, SUN } from './scene.js'

/** Takes exactly one step a frame, as the other contenders do. */
function Stepper({ onStep }) {
  const { step } = useRapier()
  useEffect(() => onStep(step), [onStep, step])
  useFrame(() => step(1 / 60))
  return null
}

export default async function setUp(params, host) {
  const boxes = createBoxes(params)
  const geometry = new BoxGeometry()
  const draw = (kind, props) => {
    const material = new MeshStandardMaterial({ color: COLORS[kind] })
    if (boxes[kind].length === 0) return null
    if (params.instanced) {
      return (
        <InstancedRigidBodies {...props} instances={boxes[kind].map((position, key) => ({ key, position }))}>
          <instancedMesh args={[geometry, material, boxes[kind].length]} frustumCulled={false} />
        </InstancedRigidBodies>
      )
    }
    return boxes[kind].map((position, i) => (
      <RigidBody key={i} {...props} position={position}>
        <mesh geometry={geometry} material={material} />
      </RigidBody>
    ))
  }
  let step
  const canvas = await mountCanvas(
    host,
    <Physics paused interpolate={false} timeStep="vary">
      <ambientLight intensity={AMBIENT} />
      <directionalLight {...SUN} />
      <RigidBody type="fixed" position={FLOOR.position}>
        <mesh geometry={new BoxGeometry(...FLOOR.size)} material={new MeshStandardMaterial({ color: COLORS.floor })} />
      </RigidBody>
      {draw('fixed', { type: 'fixed' })}
      {draw('dynamic', { canSleep: false })}
      <Stepper onStep={(given) => void (step = given)} />
    </Physics>,
    { camera: CAMERA },
  )
  for (let i = 0; i < params.settle; i++) step(1 / 60)
  return canvas
}
