import type { Meta, StoryObj } from '@storybook/react-vite'
import { Actor, type ActorProps } from 'footlight'
import { describeComponent, prop } from 'footlight/core'
import { Editor, memoryFiles, type EditorFiles } from 'footlight/editor'
import { Physics } from 'footlight/physics'
import { useState, type ReactElement } from 'react'

interface Args {
  level: keyof typeof LEVELS
  ownComponents: boolean
}

interface BannerProps extends Pick<ActorProps, 'name' | 'position' | 'rotation'> {
  color?: string
  length?: number
  stripe?: boolean
}

function Banner({ color = '#9c2430', length = 1.8, stripe = true, ...place }: BannerProps): ReactElement {
  const middle = [0, -length / 2, 0] as const
  return (
    <Actor {...place} shape="box" size={[1.1, 0.05, 0.05]} material={{ color: '#2b2826' }}>
      <Actor shape="box" size={[0.9, length, 0.02]} position={middle} material={{ color }} />
      {stripe && <Actor shape="box" size={[0.2, length, 0.03]} position={middle} material={{ color: '#e0b040' }} />}
    </Actor>
  )
}

const OWN = {
  Physics,
  Banner: {
    component: Banner,
    ...describeComponent<BannerProps>(
      {
        name: prop.text(),
        position: prop.explained(prop.vector({ unit: 'm' }), { default: [0, 0, 0] }),
        rotation: prop.explained(prop.rotation(), { default: [0, 0, 0] }),
        color: prop.explained(prop.color(), { default: '#9c2430', about: 'The colour of the cloth.' }),
        length: prop.explained(prop.number({ unit: 'm', min: 0.2, max: 4 }), { default: 1.8 }),
        stripe: prop.explained(prop.boolean(), { default: true, about: 'A gold stripe down the middle.' }),
      },
      { children: false, about: "A cloth on a rod. It is this game's own component." },
    ),
  },
}

const lamp = (name: string, position: string): string => `
  <Actor name="${name}" model="models/lamp.x" position="${position}" castShadow="false">
    <Light position="0 -0.35 0" range="9" decay="0" intensity="3" color="#ffaf5f"/>
  </Actor>`

const BANNERS = `
  <Banner name="red banner" position="-3 3.6 -5.55"/>
  <Banner name="blue banner" position="3 3.6 -5.55" color="#27508f"/>`

const LEVELS = {
  cloister: (ownComponents: boolean): string => `<level version="1" name="cloister">
  <Light name="night" type="ambient" intensity="0.6" color="#829be1"/>
  <Light name="moon" type="sun" position="5 9 6" intensity="1.1" color="#aec4ff" shadow="true" range="40"/>
  <Actor name="floor" shape="box" size="18.4 0.4 18.4" position="0 -0.2 0" static="true" body="box"
    material.map="models/flags.jpg" material.normalMap="models/flags-normal.jpg" material.tiling="5"/>
  <Actor name="arcades" static="true">
    <Actor name="north" model="models/arcade.x" position="0 0 -6" static="true" body="world"/>
    <Actor name="west" model="models/arcade.x" position="-6 0 0" rotation="0 90 0" static="true" body="world"/>
  </Actor>
  <Actor name="well" model="models/well.x" position="0 0 -1" rotation="0 20 0" static="true" body="world"/>
  <Actor name="barrel" model="models/barrel.x" position="3.7 0 -3.9" body="hull" body.mass="30"/>
  <Actor name="small barrel" model="models/barrel.x" position="4.4 0 -3" rotation="0 40 0" scale="0.8" body="hull"/>
  <Actor name="old barrel" model="models/barrel.x" position="-4.2 0 -2.4" rotation="0 70 0" body="hull"/>${lamp('north lamp', '-1.5 2.6 -6')}${lamp('corner lamp', '4.5 2.6 -6')}${lamp('west lamp', '-6 2.6 1.5')}${ownComponents ? BANNERS : ''}
</level>
`,
  empty: (): string => '<level version="1">\n</level>\n',
}

/** They are served with the stories, so the files in memory only have to name them. */
const SERVED: Readonly<Record<string, string[]>> = {
  model: ['arcade', 'barrel', 'lamp', 'well']
    .map((name) => `cloister/models/${name}.x`)
    .concat('guard.glb', 'lantern.glb'),
  image: ['flags', 'planks', 'wall'].flatMap((name) => [
    `cloister/models/${name}.jpg`,
    `cloister/models/${name}-normal.jpg`,
  ]),
  sound: ['bell', 'hum', 'thud'].map((name) => `sounds/${name}.wav`),
}

function InMemory({ level, ownComponents }: Args): ReactElement {
  const src = `cloister/${level}.xml`
  const [files] = useState((): EditorFiles => {
    const inMemory = memoryFiles({ [src]: LEVELS[level](ownComponents) }, `story ${ownComponents}`)
    return { ...inMemory, list: async (kind) => [...(SERVED[kind] ?? []), ...(await inMemory.list!(kind))] }
  })
  return <Editor src={src} files={files} components={ownComponents ? OWN : { Physics }} />
}

const meta = {
  title: 'Tools/Editor',
  args: { level: 'cloister', ownComponents: true },
  argTypes: {
    level: { control: 'radio', options: Object.keys(LEVELS) },
    ownComponents: { description: 'Gives the editor a `<Banner>`, whose props then appear in the panel.' },
  },
  parameters: { footlight: { tick: 0, viewport: { width: 1280, height: 720 } } },
} satisfies Meta<Args>

export default meta

/** The level is kept in memory here. `npx footlight edit` works on a project's own files. */
export const Cloister: StoryObj<Args> = { render: (args) => <InMemory key={JSON.stringify(args)} {...args} /> }
