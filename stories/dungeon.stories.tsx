import type { Meta, StoryObj } from '@storybook/react-vite'
import { Game } from 'footlight'
import { Guard } from './dungeon/guard.js'
import { VIEWS } from './dungeon/plan.js'
import { CAMERA, DungeonScene, FOG, type DungeonSceneProps } from './dungeon/scene.js'
import { FIRE } from './dungeon/torch.js'
import { slider, PLAY_KEYS } from './set/controls.js'

/** Four rooms and their passages, built in JSX from a floor plan. Every texture and shape is generated as it loads. The crates can be thrown, and the guard can be outrun. */
const meta = {
  title: 'Samples/Dungeon',
  parameters: { footlight: { keys: PLAY_KEYS } },
  args: { ...FIRE, fog: FOG, seed: 1, start: 'hall', guard: true, debug: false },
  argTypes: {
    torchColor: { description: 'The colour of the torches and their flames.' },
    intensity: { description: 'Of each torch, in candela.', ...slider(0, 40, 0.5) },
    flicker: { description: "How far a torch's brightness strays.", ...slider(0, 1, 0.05) },
    fog: { description: 'The density of the fog, per metre.', ...slider(0, 0.15, 0.005) },
    seed: { description: 'Cuts the stone and scatters the rubble.' },
    start: { description: 'The room to start in.', control: 'inline-radio', options: Object.keys(VIEWS) },
    guard: { description: 'A guard who patrols, and chases you while he sees you.' },
    debug: { description: "Draws the guard's graph, path and sight." },
  },
  render: ({ seed, guard, debug, ...scene }) => (
    <Game seed={seed} camera={CAMERA} loading="Lighting the torches…">
      <DungeonScene {...scene}>{guard && <Guard debug={debug} />}</DungeonScene>
    </Game>
  ),
} satisfies Meta<DungeonSceneProps & { seed: number; guard: boolean; debug: boolean }>

export default meta
type Story = StoryObj<typeof meta>

/** The great hall. The crypt is through the arch on the left; the store room and the shrine are on the right. */
export const Dungeon: Story = {}

/** The same torches, burning blue. */
export const Crypt: Story = { args: { start: 'crypt' } }

/** All the barrels are one draw call, and all the crates another. */
export const StoreRoom: Story = { args: { start: 'store' } }

/** The relic moves in a tick, and carries its light with it. */
export const Shrine: Story = { args: { start: 'shrine' } }
