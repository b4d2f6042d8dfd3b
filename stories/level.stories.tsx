import type { Meta, StoryObj } from '@storybook/react-vite'
import { Game, Level } from 'footlight'
import type { ReactElement } from 'react'
import { slider } from './set/controls.js'

interface Args {
  src: string
  turn: number
  loaded: boolean
}

const CAMERA = { position: [3.4, 2, 6.2], rotation: [0, 0.42, 0], fov: 46 } as const
const FILES = ['cloister/cloister.xml', 'cloister/cloister.scene']

function Cloister({ src, turn, loaded }: Args): ReactElement {
  return (
    <Game camera={CAMERA} loading="Reading the level…">
      <color attach="background" args={['#0d1630']} />
      {loaded && <Level src={src} rotation={[0, turn, 0]} />}
    </Game>
  )
}

const meta = {
  title: 'Components/Level',
  component: Level,
  args: { src: FILES[0], turn: 0, loaded: true },
  argTypes: {
    src: { control: 'radio', options: FILES },
    turn: { ...slider(-0.8, 0.8, 0.02), description: 'Turns the whole level, in radians.' },
    loaded: { description: 'Unloading frees its models and textures.' },
  },
} satisfies Meta<Args>

export default meta

/** Elements and attributes are the components and props. Save `stories/public/cloister/cloister.xml` and the scene follows. */
export const Xml: StoryObj<Args> = { name: 'XML', render: (args) => <Cloister {...args} /> }

/** The same models and lights, from the older list format. */
export const SceneSettings: StoryObj<Args> = { args: { src: FILES[1] }, render: (args) => <Cloister {...args} /> }
