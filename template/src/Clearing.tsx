import { Actor, Actors, Emitter, Light, Skybox, type CopyTransform, type Point } from 'footlight'
import { ConeGeometry, DodecahedronGeometry } from 'three'

/** Copies spread evenly round the fire, each at its own distance and facing the middle. */
function ring(count: number, place: (index: number) => { radius: number; y: number; scale: number | Point }) {
  return Array.from({ length: count }, (_, index): CopyTransform => {
    const angle = ((index + 0.5) / count) * 2 * Math.PI
    const { radius, y, scale } = place(index)
    return { position: [radius * Math.sin(angle), y, radius * Math.cos(angle)], rotation: [0, angle, 0], scale }
  })
}

const ROCK = new DodecahedronGeometry()
const PINE = new ConeGeometry(0.25, 1, 7).translate(0, 0.5, 0)

const HEARTH = ring(10, () => ({ radius: 0.75, y: 0.08, scale: 0.22 }))
const STONES = ring(8, (i) => ({ radius: 6, y: 0.9, scale: [0.75, 1.7 + 0.3 * (i % 3), 0.5] }))
const PINES = ring(110, (i) => ({ radius: 26 + ((i * 7) % 17), y: 0, scale: 4 + ((i * 3) % 5) }))

/** The scenery. Nothing here is solid: that takes `<Physics>`, from footlight/physics. */
export function Clearing() {
  return (
    <>
      <Skybox preset="dusk" clouds={0.35} fog={110} shadow />
      <Actor static shape="plane" size={300} material={{ color: '#4d6b3c', roughness: 1 }} />
      <Actor static shape="cylinder" size={[9, 0.04, 9]} material={{ color: '#75644e', roughness: 1 }} />
      <Actors geometry={PINE} transforms={PINES} material={{ color: '#27503a', roughness: 1 }} />
      <Actors geometry={ROCK} transforms={STONES} material={{ color: '#9a9aa2' }} />
      <Actors geometry={ROCK} transforms={HEARTH} material={{ color: '#5c5856' }} />
      <Emitter preset="fire" position={[0, 0.1, 0]} prewarm />
      <Emitter preset="sparks" position={[0, 0.4, 0]} rate={8} prewarm />
      <Light position={[0, 1.1, 0]} color="#ff9440" intensity={35} range={14} flicker />
    </>
  )
}
