import { decodeBmp, isBmp } from './bmp.js'
import { decodeDds, isDds } from './dds.js'
import type { Raster } from './raster.js'
import { decodeTga, isTga } from './tga.js'

export interface Pixels extends Raster {
  /** Whether any pixel is see-through. */
  readonly hasAlpha: boolean
}

/** Decodes a BMP, TGA or DDS, and gives undefined for any other file. */
export function decodePixels(bytes: Uint8Array): Pixels | undefined {
  const decode = isBmp(bytes) ? decodeBmp : isDds(bytes) ? decodeDds : isTga(bytes) ? decodeTga : undefined
  if (!decode) return undefined
  const raster = decode(bytes)
  const { data } = raster
  let [least, most] = [255, 0]
  for (let i = 3; i < data.length; i += 4) {
    least = Math.min(least, data[i])
    most = Math.max(most, data[i])
  }
  // Many programs write zeros in an alpha channel that they do not use.
  if (most === 0) for (let i = 3; i < data.length; i += 4) data[i] = 255
  return { ...raster, hasAlpha: most > 0 && least < 255 }
}
