import type { Mesh, Object3D } from 'three'
import type { Undecoded } from '../../src/assets/image.js'
import { decodePicture } from '../../src/cli/glb/rasters.js'

/** Gives colour maps their pixels, which tint the light that bounces off them. A game in Node knows only their size. */
export function decodeMaps(scene: Object3D, warn: (message: string) => void): void {
  const seen = new Set<unknown>()
  scene.traverse((object) => {
    for (const material of [(object as Partial<Mesh>).material ?? []].flat()) {
      const { map } = material as { map?: { name: string; image?: { undecoded?: Undecoded } } | null }
      const file = map?.image?.undecoded
      if (!file || seen.has(file)) continue
      seen.add(file)
      try {
        const { data, width, height } = decodePicture(file.bytes)
        const rows = Array.from({ length: height }, (_, y) => data.subarray(y * width * 4, (y + 1) * width * 4))
        Object.assign(map.image!, { data: file.flip ? Buffer.concat(rows.toReversed()) : data })
      } catch {
        warn(`the texture "${map.name}" cannot be decoded here, so it does not tint bounced light. Save it as PNG.`)
      }
    }
  })
}
