import type { MaterialDescription } from 'footlight'
import { createContext, use } from 'react'
import { Texture, type BufferGeometry } from 'three'
import { dressedStone, flagstones, wallStone } from '../set/stone.js'
import { barrelSide, crateSide, planks } from '../set/wood.js'
import { FlameMaterial } from './flame.js'
import { GEOMETRIES } from './geometries.js'
import { bannerCloth, stainedGlass } from './heraldry.js'

export const COLD_FIRE = '#6fb7ff'

type Stuff =
  | 'wall'
  | 'floor'
  | 'dressed'
  | 'wood'
  | 'crate'
  | 'barrel'
  | 'iron'
  | 'gold'
  | 'bone'
  | 'crystal'
  | 'banner'
  | 'glass'

/** All that the dungeon is built from. Each pair of a geometry and a material in use costs at least one draw call. */
export interface Kit {
  seed: number | string
  geometries: Record<keyof typeof GEOMETRIES, BufferGeometry>
  materials: Record<Stuff, MaterialDescription>
  flame: FlameMaterial
}

export function createKit(seed: number | string): Kit {
  const geometries = Object.entries(GEOMETRIES).map(([name, create]) => [name, Object.assign(create(), { name })])
  return {
    seed,
    geometries: Object.fromEntries(geometries) as Kit['geometries'],
    materials: {
      wall: wallStone(seed),
      floor: { ...flagstones(seed), specular: 1.5 },
      dressed: dressedStone(seed),
      wood: planks(seed),
      crate: crateSide(seed),
      barrel: barrelSide(seed),
      iron: { color: '#3d3b3c', metalness: 0.5, roughness: 0.5 },
      gold: { color: '#e8b24a', metalness: 0.7, roughness: 0.35, emissive: '#4a2c05' },
      bone: { color: '#cfc4a6' },
      crystal: { color: '#1c6650', emissive: '#0c8f64', roughness: 0.25 },
      banner: { map: bannerCloth(), alphaTest: 0.5, doubleSided: true, roughness: 1 },
      glass: { color: 'black', emissiveMap: stainedGlass(seed), emissiveIntensity: 2.2 },
    },
    flame: new FlameMaterial('orange'),
  }
}

export function disposeKit({ geometries, materials, flame }: Kit): void {
  const textures = Object.values(materials)
    .flatMap(Object.values)
    .filter((value) => value instanceof Texture)
  for (const resource of [...Object.values(geometries), flame, ...textures]) resource.dispose()
}

export const KitContext = createContext<Kit | null>(null)

export function useKit(): Kit {
  const kit = use(KitContext)
  if (!kit) throw new Error('A part of the dungeon is outside <DungeonScene>. Move it inside.')
  return kit
}
