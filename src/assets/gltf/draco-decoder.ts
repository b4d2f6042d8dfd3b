export interface DracoJob {
  readonly bytes: Uint8Array
  /** Each attribute's id in the stream, with the component type and the count of components that its accessor has. */
  readonly attributes: { id: number; componentType: number; width: number }[]
}

export type DracoResult =
  | { points: number; attributes: Uint8Array[]; indices?: Uint8Array; error?: undefined }
  | { error: string }

interface Pointer {
  ptr: number
}
interface Shape extends Pointer {
  num_points(): number
  num_faces(): number
}
interface Attribute extends Pointer {
  num_components(): number
}
type Decode = (bytes: Uint8Array, length: number, into: Shape) => { ok(): boolean; error_msg(): string }

interface Draco extends Record<`DT_${string}`, number> {
  HEAPU8: Uint8Array
  Mesh: new () => Shape
  PointCloud: new () => Shape
  Decoder: new () => {
    DecodeArrayToMesh: Decode
    DecodeArrayToPointCloud: Decode
    GetAttributeByUniqueId(shape: Shape, id: number): Attribute
    GetAttributeDataArrayForAllPoints(
      shape: Shape,
      attribute: Attribute,
      type: number,
      bytes: number,
      at: number,
    ): boolean
    GetTrianglesUInt32Array(shape: Shape, bytes: number, at: number): boolean
  }
  _malloc(bytes: number): number
  _free(at: number): void
  destroy(object: object): void
}

export type DracoFactory = (options: object) => Promise<Draco>

/** Starts Google's decoder. A worker is made from this function's text, so it uses nothing outside itself. */
export function startDraco(factory: DracoFactory, wasmBinary: ArrayBuffer): Promise<(job: DracoJob) => DracoResult> {
  const types: Record<number, [`DT_${string}`, number]> = {
    5120: ['DT_INT8', 1],
    5121: ['DT_UINT8', 1],
    5122: ['DT_INT16', 2],
    5123: ['DT_UINT16', 2],
    5125: ['DT_UINT32', 4],
    5126: ['DT_FLOAT32', 4],
  }
  return factory({ wasmBinary, printErr() {} }).then((draco) => ({ bytes, attributes }) => {
    const copy = (length: number, fill: (at: number) => boolean): Uint8Array => {
      const at = draco._malloc(length || 1)
      const copied = at !== 0 && fill(at) && draco.HEAPU8.slice(at, at + length)
      draco._free(at)
      if (!copied) throw new Error('its numbers do not fit their accessor')
      return copied
    }
    try {
      const decoder = new draco.Decoder()
      const isMesh = bytes[7] === 1
      const shape = isMesh ? new draco.Mesh() : new draco.PointCloud()
      const status = decoder[isMesh ? 'DecodeArrayToMesh' : 'DecodeArrayToPointCloud'](bytes, bytes.length, shape)
      if (!status.ok()) return { error: status.error_msg().replace(/\.$/, '') }
      const points = shape.num_points()
      const indexBytes = isMesh ? shape.num_faces() * 12 : 0
      const result = {
        points,
        indices: isMesh ? copy(indexBytes, (at) => decoder.GetTrianglesUInt32Array(shape, indexBytes, at)) : undefined,
        attributes: attributes.map(({ id, componentType, width }) => {
          const attribute = decoder.GetAttributeByUniqueId(shape, id)
          if (attribute.ptr === 0 || attribute.num_components() !== width) {
            throw new Error(`it has no attribute ${id} of ${width} numbers`)
          }
          const [type, size] = types[componentType]
          const length = points * width * size
          return copy(length, (at) =>
            decoder.GetAttributeDataArrayForAllPoints(shape, attribute, draco[type], length, at),
          )
        }),
      }
      draco.destroy(shape)
      draco.destroy(decoder)
      return result
    } catch (error) {
      // The whole decoder is dropped after a failure, so nothing is freed.
      return { error: error instanceof Error ? error.message : 'the decoder ran out of memory' }
    }
  })
}
