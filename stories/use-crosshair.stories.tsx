import { Line } from '@react-three/drei'
import type { Meta, StoryObj } from '@storybook/react-vite'
import { Actor, Actors, Game, useCrosshair, useFpsControls } from 'footlight'
import type { ReactElement } from 'react'
import { IcosahedronGeometry, TorusKnotGeometry } from 'three'
import { Backdrop, Plinth } from './set/backdrop.js'
import { slider, WALK_KEYS } from './set/controls.js'

const KNOT = new TorusKnotGeometry(0.38, 0.14, 48, 6)
const GEM = new IcosahedronGeometry(0.7, 1)
GEM.computeVertexNormals()
const PEBBLES = Array.from({ length: 9 }, (_, i) => ({ position: [i * 0.7 - 2.8, 0.1, 0.8], scale: 0.16 }))
/** The length of the line that shows the normal, in metres. */
const NORMAL = 0.3

function Outline({ range }: { range: number }): ReactElement | null {
  useFpsControls({ position: [0.5, 0, 4], yaw: 0.075, pitch: -0.095 })
  const { hit } = useCrosshair({ range })
  if (!hit) return null
  const { a, b, c } = hit.triangle
  const middle = hit.triangle.getMidpoint(a.clone())
  const tip = middle.clone().addScaledVector(hit.normal, NORMAL)
  return (
    <Line
      segments
      points={[a, b, b, c, c, a, middle, tip]}
      color="#ffe14a"
      lineWidth={3}
      depthTest={false}
      renderOrder={1}
    />
  )
}

/** `useCrosshair(options)` gives what is in the centre of the view, and renders again when that changes. */
const meta = {
  title: 'Hooks/useCrosshair',
  component: Outline,
  parameters: { footlight: { keys: WALK_KEYS } },
  argTypes: { range: { description: 'How far the ray reaches, in metres.', ...slider(1, 20, 0.5) } },
} satisfies Meta<typeof Outline>

export default meta

/** The triangle in the centre of the view is outlined, with its normal: on a model, a geometry, a shape or a copy. */
export const Triangle: StoryObj<typeof meta> = {
  args: { range: 12 },
  render: (args) => (
    <Game camera={{ fov: 50 }}>
      <Backdrop />
      {[-2, 0, 2].map((x) => (
        <Plinth key={x} x={x} />
      ))}
      <Actor static model="lantern.glb" position={[-2, 0.5, 0]} scale={1.6} />
      <Actor static geometry={GEM} position={[0, 1.2, 0]} material={{ color: '#2f7f96' }} />
      <Actor static geometry={KNOT} position={[2, 1.2, 0]} material={{ color: '#b8432f' }} />
      <Actors static geometry={GEM} transforms={PEBBLES} material={{ color: '#8d93a1' }} />
      <Outline {...args} />
    </Game>
  ),
}
