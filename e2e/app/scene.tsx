import { Actor, Light, useFpsControls } from 'footlight'

export function Scene() {
  useFpsControls({ position: [0, 0, 6] })
  return (
    <>
      <Actor name="crate" shape="box" position={[0, 0.5, 0]} />
      <mesh name="ball" position={[2, 1, 0]}>
        <sphereGeometry />
        <meshStandardMaterial />
      </mesh>
      <Light position={[0, 3, 3]} range={10} intensity={30} color="orange" flicker />
    </>
  )
}

// @ts-expect-error The package's types must be real, not `any`.
export const mistyped = <Light range="far" />
