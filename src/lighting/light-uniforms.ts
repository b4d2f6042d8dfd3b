import {
  type Camera,
  Color,
  DataTexture,
  FloatType,
  RGBAFormat,
  RGBAIntegerFormat,
  Uniform,
  UnsignedIntType,
  Vector3,
  Vector4,
} from 'three'
import { LIST_ROW_BITS } from './cell-lists.js'
import type { Clusters } from './clusters.js'
import { LightRecords, RECORD_ROW_BITS, RECORD_TEXELS } from './light-records.js'
import type { Source } from './source.js'

/** Puts a texture on a heap, and returns what frees it. */
type Own = (texture: DataTexture) => () => void

const eye = new Vector3()

/** A texture over an array that is replaced when it grows. */
class ArrayTexture extends Uniform<DataTexture | null> {
  private free?: () => void

  constructor(
    private readonly label: string,
    private readonly width: number,
    private readonly own: Own,
  ) {
    super(null)
  }

  upload(data: Float32Array | Uint32Array): void {
    if (this.value?.image.data !== data) {
      // WebGL textures cannot change size.
      this.dispose()
      const [format, type] =
        data instanceof Float32Array ? [RGBAFormat, FloatType] : [RGBAIntegerFormat, UnsignedIntType]
      this.value = new DataTexture(data, this.width, data.length / 4 / this.width, format, type)
      this.value.name = this.label
      this.free = this.own(this.value)
    }
    this.value.needsUpdate = true
  }

  dispose(): void {
    this.free?.()
    this.free = undefined
  }
}

/** The lights as the GPU sees them. Every lit material of one game shares these uniforms. */
export class LightUniforms {
  /** The sum of the ambient lights. */
  readonly ambient = new Color(0, 0, 0)
  readonly uniforms

  private readonly records = new LightRecords()
  private readonly origin = new Vector3()

  constructor(own: Own) {
    this.uniforms = {
      flRecords: new ArrayTexture('light records', RECORD_TEXELS << RECORD_ROW_BITS, own),
      flLists: new ArrayTexture('light lists', 1 << LIST_ROW_BITS, own),
      flAmbient: new Uniform(this.ambient),
      flEye: new Uniform(new Vector4()),
      flFine: new Uniform(new Vector4()),
      flCoarse: new Uniform(new Vector4()),
    }
  }

  /** Moves the origin that positions are measured from, so `setLights` must follow. */
  setCells({ lists, fine, coarse }: Clusters): void {
    const { flLists, flFine, flCoarse } = this.uniforms
    flLists.upload(lists.words)
    flFine.value.set(fine.counts.x, fine.counts.y, fine.counts.z, 1 / fine.size)
    flCoarse.value.set(coarse.counts.x, coarse.counts.y, coarse.counts.z, 1 / coarse.size)
    this.origin.copy(fine.corner)
  }

  setLights(sources: readonly Source[]): void {
    this.records.write(sources, this.origin)
    this.uniforms.flRecords.upload(this.records.floats)
  }

  /** Subtracts in doubles here what would lose centimetres in the shader's floats, far from the world's origin. */
  setView(camera: Camera, lit: boolean): void {
    eye.setFromMatrixPosition(camera.matrixWorld).sub(this.origin)
    this.uniforms.flEye.value.set(eye.x, eye.y, eye.z, lit ? 1 : 0)
  }

  dispose(): void {
    this.uniforms.flRecords.dispose()
    this.uniforms.flLists.dispose()
  }
}
