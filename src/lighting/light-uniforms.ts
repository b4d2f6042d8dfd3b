import {
  type Camera,
  Color,
  DataTexture,
  FloatType,
  Matrix4,
  RGBAFormat,
  RGBAIntegerFormat,
  Uniform,
  UnsignedIntType,
  Vector3,
  Vector4,
} from 'three'
import { LightRecords, RECORD_ROW_BITS, RECORD_TEXELS } from './light-records.js'
import { LIST_ROW_BITS, PER_TEXEL, WORDS } from './list-layout.js'
import type { Source } from './source.js'

/** Puts a texture on a heap, and returns what frees it. */
type Own = (texture: DataTexture) => () => void

const matrix = new Matrix4()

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
  /** Until the lights are sorted, the whole world is in the first cell. */
  readonly worldToCells = new Matrix4().makeScale(0, 0, 0)
  private readonly oneCell = new Uint32Array(WORDS << LIST_ROW_BITS)
  private sources: readonly Source[] = []
  /** What the uniforms hold now: nothing up to date, no light, or the lights as `view` sees them. */
  private holds: 'stale' | 'dark' | 'lit' = 'stale'
  private readonly view = new Matrix4()
  /** The records as the GPU has them. */
  private sent = new Float32Array(0)

  constructor(own: Own) {
    this.uniforms = {
      flRecords: new ArrayTexture('light records', RECORD_TEXELS << RECORD_ROW_BITS, own),
      flLists: new ArrayTexture('light lists', 1 << LIST_ROW_BITS, own),
      flAmbient: new Uniform(new Color()),
      flViewToCells: new Uniform(new Matrix4()),
      flFine: new Uniform(new Vector3(1, 1, 1)),
      flCoarse: new Uniform(new Vector4(1, 1, 1, 1)),
      /** three's own, which it fills. It is shared so that `widenDfgTable` reaches every material. */
      dfgLUT: new Uniform<DataTexture | null>(null),
    }
  }

  /** Lists this many lights, up to a texel's worth, for every pixel. */
  listEverywhere(count: number): void {
    const numbers = new Uint16Array(this.oneCell.buffer)
    for (let i = 0; i < PER_TEXEL; i++) numbers[i] = i < count ? i + 1 : 0
    this.uniforms.flLists.upload(this.oneCell)
  }

  /** The lights, in the order by which the cells number them. They are sent when something lit is drawn. */
  setLights(sources: readonly Source[]): void {
    this.sources = sources
    this.holds = 'stale'
  }

  /** Runs before each draw call, as a mirror may change the camera halfway through a frame. */
  showTo({ matrixWorldInverse: view }: Camera): void {
    if (this.holds === 'lit' && view.equals(this.view)) return
    this.holds = 'lit'
    this.view.copy(view)
    const { flAmbient, flViewToCells } = this.uniforms
    this.records.write(this.sources, view)
    this.sendRecords()
    flAmbient.value.copy(this.ambient)
    // Multiplying in doubles here keeps the world's large coordinates out of the shader's floats.
    flViewToCells.value.multiplyMatrices(this.worldToCells, matrix.copy(view).invert())
  }

  /** Puts the lights out, for a draw call of another scene. */
  hide(): void {
    if (this.holds === 'dark') return
    this.holds = 'dark'
    const { flAmbient, flViewToCells } = this.uniforms
    this.records.floats.fill(0)
    this.sendRecords()
    flAmbient.value.setScalar(0)
    flViewToCells.value.makeScale(0, 0, 0)
  }

  dispose(): void {
    this.uniforms.flRecords.dispose()
    this.uniforms.flLists.dispose()
  }

  /** Steady lights under a still camera cost no upload. */
  private sendRecords(): void {
    const { floats } = this.records
    let same = 0
    if (this.sent.length < floats.length) this.sent = new Float32Array(floats.length)
    else while (same < floats.length && floats[same] === this.sent[same]) same++
    if (same === floats.length) return
    this.sent.set(floats)
    this.uniforms.flRecords.upload(floats)
  }
}
