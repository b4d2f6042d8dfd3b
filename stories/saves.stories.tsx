import type { Meta, StoryObj } from '@storybook/react-vite'
import { Actor, Anchor, Button, Game, Hud, useEngine, useRandom, useSaved, useSaveSlots, useTick } from 'footlight'
import { Physics } from 'footlight/physics'
import type { ReactElement } from 'react'
import { Backdrop, CAMERA, KeyLight, STONE } from './set/backdrop.js'
import { slider } from './set/controls.js'
import { crateSide } from './set/wood.js'

interface SavesProps {
  /** Things dropped per second. */
  rate: number
  /** How many there are before the oldest goes. */
  most: number
  /** How many slots the menu has. */
  slots: number
}

interface Thing {
  id: number
  position: [number, number, number]
  rotation: [number, number, number]
}

const SHAPES = ['box', 'sphere', 'cylinder'] as const
const WOOD = crateSide(1)
const PAINTS = ['#d9603b', '#e8c15a', '#4f9d8f', '#5a78c8'].map((color) => ({ color, roughness: 0.35 }))
const STEPS = [3.2, 2.2, 1.2]

/** Which things exist is `useSaved` state. The engine keeps where they are and how they move. */
function Shower({ rate, most }: SavesProps): ReactElement[] {
  const engine = useEngine()
  const random = useRandom('shower')
  const [things, setThings] = useSaved<Thing[]>('things', [])
  useTick(() => {
    if (engine.tick % Math.round(engine.tickRate / rate) !== 0) return
    const thing: Thing = {
      id: (things.at(-1)?.id ?? 0) + 1,
      position: [random() * 2 - 1, 4.5, random() * 1.4 - 1.5],
      rotation: [random() * 3, random() * 3, 0],
    }
    setThings([...things, thing].slice(-most))
  })
  return things.map(({ id, ...place }) => (
    <Actor
      key={id}
      {...place}
      shape={SHAPES[id % 3]}
      size={0.5}
      material={id % 3 === 0 ? WOOD : PAINTS[id % 4]}
      body={{ angularDamping: 2 }}
    />
  ))
}

function Menu({ slots: count }: SavesProps): ReactElement {
  const engine = useEngine()
  const { slots, error, save, load } = useSaveSlots('footlight-stories')
  return (
    <Hud>
      <Anchor at="top-left">
        {Array.from({ length: count }, (_, i) => {
          const name = `slot ${i + 1}`
          const slot = slots.find((each) => each.name === name)
          return (
            <div key={name} style={{ display: 'flex', gap: 6, alignItems: 'center' }}>
              <Button aria-label={`Save ${name}`} onClick={() => void save(name, `${engine.time.toFixed(1)} s in`)}>
                Save
              </Button>
              <Button aria-label={`Load ${name}`} disabled={!slot} onClick={() => void load(name)}>
                Load
              </Button>
              {slot ? `${slot.label}, ${slot.date.toLocaleTimeString()}` : 'Empty'}
            </div>
          )
        })}
      </Anchor>
      <Anchor at="bottom" role="status">
        {error?.message}
      </Anchor>
    </Hud>
  )
}

const meta = {
  title: 'Samples/Saves',
  args: { rate: 5, most: 40, slots: 3 },
  argTypes: { rate: slider(1, 10, 1), most: slider(5, 120, 5), slots: slider(1, 5, 1) },
  parameters: { footlight: { tick: 210 } },
  render: (args) => (
    <Game camera={CAMERA}>
      <Backdrop />
      <KeyLight />
      <Physics>
        <Actor static visible={false} shape="box" size={[48, 1, 48]} position={[0, -0.5, 0]} body="box" />
        <Actor static visible={false} shape="box" size={[32, 8, 0.5]} position={[0, 4, -4]} body="box" />
        {STEPS.map((width, i) => (
          <Actor
            key={width}
            static
            shape="box"
            size={[width, 0.25, width]}
            position={[0, 0.125 + i * 0.25, -0.8]}
            material={STONE.dressed}
            body="box"
          />
        ))}
        <Shower {...args} />
      </Physics>
      <Menu {...args} />
    </Game>
  ),
} satisfies Meta<SavesProps>

export default meta

/** Save while things are falling, and load: they fall the same way again. The slots outlast a reload of the page. */
export const Saves: StoryObj<SavesProps> = {}
