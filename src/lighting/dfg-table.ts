import { DataTexture, DataUtils, FloatType, HalfFloatType, type IUniform, type PixelFormat } from 'three'
import type { Engine } from '../kernel/engine.js'
import { textureBytes } from '../memory/sizes.js'

/** A table of half floats as whole ones, which hold the same numbers. Any other is left as it is. */
function widen(table: DataTexture, engine: Engine): DataTexture {
  const { data, width, height } = table.image
  if (table.type !== HalfFloatType || !(data instanceof Uint16Array)) return table
  const floats = Float32Array.from(data, (half) => DataUtils.fromHalfFloat(half))
  const wide = new DataTexture(floats, width, height, table.format as PixelFormat, FloatType)
  wide.name = 'reflectance table'
  wide.minFilter = table.minFilter
  wide.magFilter = table.magFilter
  wide.needsUpdate = true
  engine.heaps.open('engine').allocate('texture', wide.name, textureBytes(wide), () => wide.dispose())
  return wide
}

/**
 * Every pixel of a standard material reads three's table of reflectance, and a software renderer spends a tenth of a lit
 * frame in unpacking its half floats. three sets the uniform before each draw, so the uniform itself gives the wider copy.
 */
export function widenDfgTable(uniform: IUniform<DataTexture | null>, engine: Engine): void {
  if (!engine.renderer?.extensions.has('OES_texture_float_linear')) return
  let wide: DataTexture | null = null
  Object.defineProperty(uniform, 'value', {
    get: () => wide,
    set(table: DataTexture) {
      wide ??= widen(table, engine)
    },
  })
}
