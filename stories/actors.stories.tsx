import { OrbitControls } from '@react-three/drei'
import type { Meta, StoryObj } from '@storybook/react-vite'
import { Actors, Game, Light, useEngine, useTick, type ActorsObject, type CopyTransform } from 'footlight'
import { createRandom } from 'footlight/core'
import { useMemo, useRef, type ReactElement } from 'react'
import { Color, ConeGeometry, Vector3 } from 'three'
import { slider } from './set/controls.js'

const DUSK = '#1b2238'
const SPIKE = new ConeGeometry(0.5, 1, 4, 1, true).translate(0, 0.5, 0)
/** Sunflower seeds are this far apart in angle, which spreads any number evenly over a disc. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5))

const meta = {
  title: 'Components/Actors',
  component: Actors,
  parameters: { footlight: { keys: 'Drag to orbit' }, controls: { include: ['count', 'height'] } },
  decorators: [
    (Story) => (
      <Game camera={{ position: [0, 10, 19], fov: 40 }}>
        <color attach="background" args={[DUSK]} />
        <fog attach="fog" args={[DUSK, 20, 55]} />
        <Light type="ambient" color="#8fa3d8" intensity={0.9} />
        <Light type="sun" position={[-6, 5, 3]} color="#ffd9a8" intensity={3} />
        <Story />
        <OrbitControls maxPolarAngle={1.5} />
      </Game>
    ),
  ],
} satisfies Meta<typeof Actors>

export default meta

function plant(count: number): CopyTransform[] {
  const random = createRandom(1, 'forest')
  return Array.from({ length: count }, (_, i) => {
    const position = new Vector3().setFromCylindricalCoords(0.21 * Math.sqrt(i), i * GOLDEN_ANGLE, 0)
    position.z -= 10
    const hill =
      Math.sin(position.x * 0.3 + 1) * Math.cos(position.z * 0.25) +
      Math.sin(position.z * 0.4 + position.x * 0.15) * 0.5
    const color = new Color().setHSL(0.2 - hill * 0.13 + random() * 0.05, 0.65, 0.14 + random() * 0.14)
    return {
      position: position.setY(hill * 1.3),
      rotation: [0, random() * 6, 0],
      scale: [0.65, 0.7 + random() * 0.7, 0.65],
      color,
    }
  })
}

function Forest({ count }: { count: number }): ReactElement {
  const transforms = useMemo(() => plant(count), [count])
  return <Actors static geometry={SPIKE} material={{ roughness: 0.9 }} transforms={transforms} />
}

/** One element for the whole forest. Each copy has its own transform and colour. */
export const Field: StoryObj<{ count: number }> = {
  args: { count: 20_000 },
  argTypes: { count: slider(1000, 200_000, 1000) },
  render: (args) => <Forest {...args} />,
}

const SIDE = 48
const PITCH = 0.5
const TILES = Array.from({ length: SIDE * SIDE }, (_, i) => {
  const position = new Vector3(((i % SIDE) - SIDE / 2) * PITCH, 0, (Math.floor(i / SIDE) - SIDE / 2) * PITCH)
  return { position, color: '#56638a' }
})
/** Only the tiles this near the middle move. In metres. */
const POOL = 8
const TROUGH = new Color('#1f7a9c')
const CREST = new Color('#ffc46b')
const change = { position: new Vector3(), color: new Color() }

function Pool({ height }: { height: number }): ReactElement {
  const engine = useEngine()
  const tiles = useRef<ActorsObject>(null)
  useTick(() => {
    for (let i = 0; i < TILES.length; i++) {
      const distance = TILES[i].position.length()
      if (distance > POOL) continue
      const wave = 0.5 + 0.5 * Math.sin(distance * 1.5 - engine.time * 3)
      change.position.copy(TILES[i].position).setY(wave * height * (1.1 - distance / POOL))
      change.color.lerpColors(TROUGH, CREST, wave ** 2)
      tiles.current?.set(i, change)
    }
  })
  return (
    <Actors
      ref={tiles}
      shape="box"
      size={[0.46, 2, 0.46]}
      position={[0, -0.5, 1]}
      rotation={[0, 0.7, 0]}
      material={{ roughness: 0.5 }}
      transforms={TILES}
    />
  )
}

/** `ref.current.set(index, transform)` moves or recolours one copy, with no render. The rest stay as they are. */
export const Moving: StoryObj<{ height: number }> = {
  args: { height: 2 },
  argTypes: { height: slider(0, 4, 0.1) },
  render: (args) => <Pool {...args} />,
}
