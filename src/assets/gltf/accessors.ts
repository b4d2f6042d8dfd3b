import { BufferAttribute, InterleavedBuffer, InterleavedBufferAttribute, type TypedArray } from 'three'
import {
  COMPONENTS,
  itemBytes,
  LARGEST_STRIDE,
  primitivesOf,
  WIDTHS,
  type Accessor,
  type Gltf,
} from '../../formats/gltf/json.js'
import { checkFinite } from './check-geometry.js'

type Attribute = BufferAttribute | InterleavedBufferAttribute

/** The arrays of a checked file. Each is made when first asked for, at once: three's way takes five promises for each. */
export class Accessors {
  /** Those that hold positions, or a morph's changes to them. */
  readonly positions: number[] = []

  private readonly mustBeFinite: Set<number | undefined>
  private readonly made = new Map<number, Attribute>()
  private readonly copies = new Map<number, ArrayBuffer>()
  private readonly interleaved = new Map<string, InterleavedBuffer>()

  constructor(
    private readonly json: Gltf,
    private readonly views: Uint8Array[],
  ) {
    for (const [{ attributes, targets = [] }] of primitivesOf(json)) {
      for (const { POSITION } of [attributes, ...targets]) if (POSITION !== undefined) this.positions.push(POSITION)
    }
    const finite = (this.mustBeFinite = new Set<number | undefined>(this.positions))
    json.skins?.forEach((skin) => finite.add(skin.inverseBindMatrices))
    json.animations?.forEach(({ samplers }) => samplers.forEach(({ input, output }) => finite.add(input).add(output)))
  }

  get(index: number): Attribute {
    let attribute = this.made.get(index)
    if (attribute) return attribute
    const accessor = this.json.accessors![index]
    attribute = accessor.sparse ? this.patch(accessor, accessor.sparse) : this.read(accessor)
    if (this.mustBeFinite.has(index)) checkFinite(attribute, index)
    this.made.set(index, attribute)
    return attribute
  }

  private read(accessor: Accessor): Attribute {
    const { bufferView, byteOffset = 0, componentType, count } = accessor
    const size = WIDTHS[accessor.type]
    const normalized = accessor.normalized === true
    const stride = bufferView === undefined ? 0 : this.json.bufferViews![bufferView].byteStride
    if (!stride || stride === itemBytes(accessor)) {
      return new BufferAttribute(this.numbers(accessor, count * size), size, normalized)
    }
    const unit = COMPONENTS[componentType].BYTES_PER_ELEMENT
    // Rows are counted from the view's start, so that attributes share them, unless each item would then lie across two.
    const within = (byteOffset % stride) + itemBytes(accessor) <= stride ? byteOffset % stride : 0
    const rows = { bufferView, byteOffset: byteOffset - within, componentType }
    const key = `${bufferView} ${rows.byteOffset} ${componentType} ${count}`
    if (!this.interleaved.has(key)) {
      this.interleaved.set(key, new InterleavedBuffer(this.numbers(rows, (count * stride) / unit), stride / unit))
    }
    return new InterleavedBufferAttribute(this.interleaved.get(key)!, size, within / unit, normalized)
  }

  /** A packed copy of a sparse accessor's base, with its items replaced. */
  private patch(accessor: Accessor, { count, indices, values }: NonNullable<Accessor['sparse']>): BufferAttribute {
    const { componentType, bufferView } = accessor
    const base = this.read(accessor)
    const { itemSize: size } = base
    const array = bufferView === undefined ? base.array : new COMPONENTS[componentType](base.count * size)
    if ('data' in base) {
      const { stride } = base.data
      for (let i = 0; i < array.length; i++)
        array[i] = base.array[Math.floor(i / size) * stride + base.offset + (i % size)]
    } else if (array !== base.array) array.set(base.array)
    const items = this.numbers(indices, count)
    const given = this.numbers({ ...values, componentType }, count * size)
    for (let item = 0; item < count; item++) {
      for (let i = 0; i < size; i++) array[items[item] * size + i] = given[item * size + i]
    }
    return new BufferAttribute(array, size, base.normalized)
  }

  /** Numbers that lie one after another in a view, or zeros where there is none. */
  private numbers(place: Pick<Accessor, 'bufferView' | 'byteOffset' | 'componentType'>, length: number): TypedArray {
    const { bufferView, byteOffset = 0 } = place
    const Numbers = COMPONENTS[place.componentType]
    return bufferView === undefined ? new Numbers(length) : new Numbers(this.copyOf(bufferView), byteOffset, length)
  }

  /** A copy is aligned, and lets the rest of the file go. */
  private copyOf(view: number): ArrayBuffer {
    let copy = this.copies.get(view)
    if (copy) return copy
    const bytes = this.views[view]
    // three uploads whole strides, and a view may end with its last item.
    copy = new ArrayBuffer(bytes.length + Math.min(this.json.bufferViews![view].byteStride ?? 0, LARGEST_STRIDE))
    new Uint8Array(copy).set(bytes)
    this.copies.set(view, copy)
    return copy
  }
}
