import type { Texture } from 'three'
import { Assets } from '../assets/assets.js'
import { COLOR_TEXTURE } from '../assets/texture-asset.js'
import type { Engine } from '../kernel/engine.js'
import { assumeColor } from './described-material.js'
import { Library } from './library.js'
import type { TextureSource } from './material-description.js'

/** Gets a colour image that a prop names or gives, or the placeholder if its file fails. Returns what lets it go. */
export function acquireImage(engine: Engine, source: TextureSource, onReady: (texture: Texture) => void): () => void {
  const library = engine.system(Library)
  const claims: { release(): void }[] = []
  if (typeof source === 'string') {
    const lease = engine.system(Assets).acquire(COLOR_TEXTURE, source)
    const arrive = (): void => {
      if (lease.value.value) return onReady(lease.value.value)
      const placeholder = library.placeholder()
      claims.push(placeholder)
      onReady(placeholder.value.map!)
    }
    claims.push(lease)
    if (lease.value.settled) arrive()
    else claims.push({ release: lease.value.onSettled(arrive) })
  } else {
    claims.push(library.borrowTexture(source))
    onReady(assumeColor(source))
  }
  return () => claims.splice(0).forEach((claim) => claim.release())
}
