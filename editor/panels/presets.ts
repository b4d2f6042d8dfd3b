import type { NewThing } from '../view/viewport-handle.js'

export interface Preset {
  readonly label: string
  readonly icon: string
  readonly about: string
  readonly thing: NewThing
}

const IRON = { color: '#2b2826', roughness: 0.6 }
const BATTEN = { color: '#5f3f22', roughness: 0.9 }
const FIRELIGHT = { color: '#ffa557', decay: 1.7, flicker: true }

/** Places round a circle on the ground. */
const ring = (count: number, radius: number, y: number): number[][] =>
  Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count
    return [Math.cos(angle) * radius, y, Math.sin(angle) * radius].map((each) => Number(each.toFixed(2)) + 0)
  })

/** Made of built-in shapes, so that they work in a project with no files. */
export const PRESETS: readonly Preset[] = [
  {
    label: 'Floor',
    icon: 'Floor',
    about: 'A solid slab, 12 metres square, with its top where it is put.',
    thing: {
      type: 'Actor',
      props: {
        name: 'floor',
        shape: 'box',
        size: [12, 0.2, 12],
        position: [0, -0.1, 0],
        static: true,
        body: 'box',
        material: { color: '#716e6a', roughness: 0.85 },
      },
    },
  },
  {
    label: 'Wall',
    icon: 'Wall',
    about: 'A solid wall, 6 metres long and 3 high.',
    thing: {
      type: 'Actor',
      props: {
        name: 'wall',
        shape: 'box',
        size: [6, 3, 0.3],
        position: [0, 1.5, 0],
        static: true,
        body: 'box',
        material: { color: '#9c8f7e', roughness: 0.9 },
      },
    },
  },
  {
    label: 'Pillar',
    icon: 'cylinder',
    about: 'A solid column, 3 metres high.',
    thing: {
      type: 'Actor',
      props: {
        name: 'pillar',
        shape: 'cylinder',
        size: [0.5, 3, 0.5],
        position: [0, 1.5, 0],
        static: true,
        body: 'cylinder',
        material: { color: '#9c8f7e', roughness: 0.9 },
      },
    },
  },
  {
    label: 'Crate',
    icon: 'Crate',
    about: 'A wooden crate that falls and can be pushed.',
    thing: {
      type: 'Actor',
      props: {
        name: 'crate',
        shape: 'box',
        size: 0.9,
        position: [0, 0.45, 0],
        body: { shape: 'box', mass: 20 },
        material: { color: '#a9793f', roughness: 0.85 },
      },
      children: [
        {
          type: 'Actors',
          props: {
            shape: 'box',
            size: [0.12, 0.904, 0.12],
            material: BATTEN,
            transforms: [
              [0.41, 0, 0.41],
              [-0.41, 0, 0.41],
              [0.41, 0, -0.41],
              [-0.41, 0, -0.41],
            ],
          },
        },
        {
          type: 'Actors',
          props: {
            shape: 'box',
            size: [0.93, 0.11, 0.93],
            material: BATTEN,
            transforms: [
              [0, 0.39, 0],
              [0, -0.39, 0],
            ],
          },
        },
      ],
    },
  },
  {
    label: 'Ball',
    icon: 'sphere',
    about: 'A ball that rolls and bounces.',
    thing: {
      type: 'Actor',
      props: {
        name: 'ball',
        shape: 'sphere',
        size: 0.6,
        position: [0, 0.3, 0],
        body: { shape: 'sphere', mass: 2, restitution: 0.6 },
        material: { color: '#c8483c', roughness: 0.4 },
      },
    },
  },
  {
    label: 'Group',
    icon: 'Group',
    about: 'An empty actor, to put others in and move as one.',
    // Bakes leave out all that is under an actor which may move.
    thing: { type: 'Actor', props: { name: 'group', static: true } },
  },
  {
    label: 'Torch',
    icon: 'Torch',
    about: 'A standing torch, with a flame and a flickering light.',
    thing: {
      type: 'Actor',
      props: {
        name: 'torch',
        shape: 'cylinder',
        size: [0.07, 1.6, 0.07],
        position: [0, 0.8, 0],
        static: true,
        castShadow: false,
        material: { color: '#4a3320' },
      },
      children: [
        {
          type: 'Actor',
          props: {
            shape: 'cylinder',
            size: [0.17, 0.16, 0.17],
            position: [0, 0.8, 0],
            static: true,
            castShadow: false,
            material: IRON,
          },
        },
        { type: 'Emitter', props: { preset: 'fire', prewarm: true, position: [0, 0.9, 0], scale: 0.4 } },
        { type: 'Light', props: { ...FIRELIGHT, position: [0, 1.2, 0], intensity: 14, range: 10, shadow: true } },
      ],
    },
  },
  {
    label: 'Fire',
    icon: 'fire',
    about: 'A camp fire in a ring of stones, with its light.',
    thing: {
      type: 'Emitter',
      props: { name: 'fire', preset: 'fire', prewarm: true, position: [0, 0.15, 0] },
      children: [
        {
          type: 'Actors',
          props: {
            shape: 'sphere',
            size: [0.28, 0.2, 0.28],
            castShadow: false,
            material: { color: '#57524d', roughness: 1 },
            transforms: ring(10, 0.45, -0.1),
          },
        },
        { type: 'Light', props: { ...FIRELIGHT, position: [0, 0.8, 0], intensity: 8, range: 7 } },
      ],
    },
  },
  {
    label: 'Lamp',
    icon: 'Light',
    about: 'A warm light that shines all round and casts shadows.',
    thing: {
      type: 'Light',
      props: { name: 'lamp', position: [0, 2.5, 0], color: '#ffe2b8', intensity: 25, range: 12, shadow: true },
    },
  },
  {
    label: 'Fill',
    icon: 'ambient',
    about: 'A faint, cool light from all round, so that no shadow is black.',
    thing: { type: 'Light', props: { name: 'fill', type: 'ambient', color: '#a9bcf0', intensity: 0.7 } },
  },
  {
    label: 'Sun',
    icon: 'sun',
    about: 'Sunlight with shadows. It shines from its position towards its target.',
    thing: {
      type: 'Light',
      props: { name: 'sun', type: 'sun', position: [4, 7, 3], color: '#fff1dc', intensity: 2.5, shadow: true },
    },
  },
  {
    label: 'Sky',
    icon: 'Skybox',
    about: 'A day sky with clouds. It lights the level, and has a sun of its own.',
    thing: { type: 'Skybox', props: { name: 'sky', preset: 'day', clouds: 0.35, shadow: true } },
  },
]
