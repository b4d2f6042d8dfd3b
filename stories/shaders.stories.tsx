import type { Meta, StoryObj } from '@storybook/react-vite'
import { Actor, createMaterial, createNoiseTexture, Game, Light, useTask } from 'footlight'
import { useState, type ReactElement } from 'react'
import { Color, DoubleSide, PlaneGeometry, TorusKnotGeometry } from 'three'
import { Backdrop, CAMERA, Plinth } from './set/backdrop.js'
import { slider } from './set/controls.js'

const CLOUDS = createNoiseTexture({ seed: 3 })
const CLOTH = new PlaneGeometry(1.5, 1, 32, 8)
const KNOT = new TorusKnotGeometry(0.38, 0.14, 96, 14)

interface Args {
  /** How fast the flag waves and the lava flows. */
  speed: number
  /** The colour of the lava's cracks. */
  glow: string
  /** How much of the shell has burnt away, from 0 to 1. */
  burnt: number
  /** The steps of light on the knot. */
  bands: number
}

const createMaterials = () => ({
  lava: createMaterial({
    name: 'lava',
    uniforms: { speed: 1, glow: new Color(), clouds: CLOUDS },
    fragment: /* glsl */ `
      float rock = texture(clouds, position * 0.8 + vec3(0.0, time * speed * 0.02, 0.0)).r;
      color = vec3(0.06);
      roughness = 0.6;
      emissive = glow * 3.0 * (1.0 - smoothstep(0.0, 0.05, abs(rock - 0.5)));`,
  }),
  shell: createMaterial({
    name: 'shell',
    side: DoubleSide,
    color: '#3f9a8c',
    uniforms: { burnt: 0 },
    fragment: /* glsl */ `
      #include <noise>
      float left = fbm(position * 6.0, 2) - burnt;
      if (left < 0.0) discard;
      emissive = vec3(2.0, 1.2, 0.3) * (1.0 - smoothstep(0.0, 0.025, left));`,
  }),
  toon: createMaterial({
    name: 'toon',
    color: '#8a6bd6',
    uniforms: { bands: 3 },
    light: /* glsl */ `
      #include <lighting>
      diffuse = color * lightColor * ceil(lambert(normal, lightDirection) * bands) / bands;
      specular = lightColor * step(0.6, blinnPhong(normal, lightDirection, viewDirection, 60.0));`,
  }),
  flag: createMaterial({
    name: 'flag',
    side: DoubleSide,
    uniforms: { speed: 1 },
    vertex: /* glsl */ `
      float phase = uv.x * 9.0 + uv.y * 2.0 - time * speed * 4.0;
      position.z += 0.14 * uv.x * sin(phase);
      normal = normalize(vec3(-0.84 * uv.x * cos(phase), 0.0, 1.0));`,
    fragment: /* glsl */ `
      if (uv.x > 0.75 + abs(uv.y - 0.5) * 0.5) discard;
      color = abs(uv.y - 0.5) < 0.12 ? vec3(0.8) : vec3(0.03, 0.12, 0.45);`,
  }),
})

function Exhibits({ speed, glow, burnt, bands }: Args): ReactElement {
  const [{ lava, shell, toon, flag }] = useState(createMaterials)
  useTask({
    name: 'uniforms',
    update() {
      lava.uniforms.speed = flag.uniforms.speed = speed
      lava.uniforms.glow.set(glow)
      shell.uniforms.burnt = burnt
      toon.uniforms.bands = bands
    },
  })
  return (
    <>
      {[-2.8, -1, 0.8].map((x) => (
        <Plinth key={x} x={x} />
      ))}
      <Actor shape="sphere" size={1.3} position={[-2.8, 1.15, 0]} material={lava} />
      <Actor shape="sphere" size={1.3} position={[-1, 1.15, 0]} material={shell} />
      <Actor geometry={KNOT} position={[0.8, 1.22, 0]} material={toon} />
      <Actor static shape="cylinder" size={[0.06, 2.4, 0.06]} position={[2, 1.2, 0]} material={{ color: '#6b4a2e' }} />
      <Actor geometry={CLOTH} position={[2.77, 1.85, 0]} material={flag} />
    </>
  )
}

/** `createMaterial` turns a few lines of GLSL into a material that keeps the engine's lights, shadows and batching. */
const meta = {
  title: 'Components/Actor shaders',
  component: Exhibits,
  argTypes: { speed: slider(0, 4, 0.1), glow: { control: 'color' }, burnt: slider(0, 1, 0.01), bands: slider(1, 8, 1) },
} satisfies Meta<typeof Exhibits>

export default meta

/** A 3D texture, a cut-out, a light function and moving vertices. The shadows follow the cut-out and the flag. */
export const Materials: StoryObj<typeof meta> = {
  args: { speed: 1, glow: '#ff5a14', burnt: 0.45, bands: 3 },
  render: (args) => (
    <Game camera={CAMERA}>
      <Backdrop />
      <Light
        type="spot"
        position={[3.5, 3, 5]}
        target={[0, 1, 0]}
        angle={0.8}
        penumbra={0.5}
        intensity={110}
        range={20}
        shadow
      />
      <Exhibits {...args} />
    </Game>
  ),
}
