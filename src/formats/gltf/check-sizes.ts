import {
  COMPONENTS,
  damaged,
  itemBytes,
  LARGEST_STRIDE,
  meshoptOf,
  type Accessor,
  type BufferView,
  type Gltf,
  type Meshopt,
  type Span,
} from './json.js'

/** What a file may unpack to: this many times its size, or the floor if that is more. */
const MOST_GROWTH = 256
const FLOOR_BYTES = 128 * 2 ** 20
/** The most that each of meshopt's codecs can shrink its data by. */
const MESHOPT_RATIOS = { ATTRIBUTES: 1024, TRIANGLES: 12, INDICES: 4 }
const FILTER_STRIDES: Partial<Record<string, number[]>> = { OCTAHEDRAL: [4, 8], QUATERNION: [8], COLOR: [4, 8] }

function checkMeshopt({ count, byteStride, byteLength, mode, filter = 'NONE' }: Meshopt, place: string): void {
  const fits =
    mode === 'ATTRIBUTES'
      ? byteStride % 4 === 0 && byteStride > 0 && byteStride <= LARGEST_STRIDE
      : filter === 'NONE' && (byteStride === 2 || byteStride === 4) && (mode === 'INDICES' || count % 3 === 0)
  if (!fits || FILTER_STRIDES[filter]?.includes(byteStride) === false) {
    damaged(
      `${place} has ${count} items of ${byteStride} bytes, which meshopt's ${mode} with filter ${filter} cannot be`,
    )
  }
  if (count * byteStride > byteLength * MESHOPT_RATIOS[mode]) {
    damaged(`${place} claims that ${byteLength} bytes of meshopt hold ${count * byteStride}`)
  }
}

/** `part` names what is checked, if that is not the accessor itself. */
function checkFit(accessor: Omit<Accessor, 'sparse'>, views: BufferView[], index: number, part = ''): void {
  const { bufferView, byteOffset: start = 0, componentType, count } = accessor
  if (bufferView === undefined) return
  const { byteLength, byteStride } = views[bufferView]
  const size = itemBytes(accessor)
  const unit = COMPONENTS[componentType].BYTES_PER_ELEMENT
  const stride = byteStride || size
  if (start % unit !== 0) damaged(`accessors[${index}]${part} starts at byte ${start}, which is no multiple of ${unit}`)
  if (stride < size || stride > LARGEST_STRIDE || stride % unit !== 0) {
    damaged(
      `accessors[${index}]${part} has items of ${size} bytes, and bufferViews[${bufferView}] a stride of ${stride}`,
    )
  }
  const end = start + stride * (count - 1) + size
  if (end > byteLength) {
    damaged(
      `accessors[${index}]${part} claims ${count} items, which end at byte ${end}, and bufferViews[${bufferView}] has ${byteLength}`,
    )
  }
}

function checkAccessor(accessor: Accessor, views: BufferView[], index: number): void {
  const { count, sparse } = accessor
  checkFit(accessor, views, index)
  if (!sparse) return
  if (sparse.count > count) damaged(`accessors[${index}].sparse replaces ${sparse.count} items of ${count}`)
  checkFit({ ...sparse.indices, type: 'SCALAR', count: sparse.count }, views, index, '.sparse.indices')
  checkFit({ ...accessor, byteOffset: 0, ...sparse.values, count: sparse.count }, views, index, '.sparse.values')
}

/** Checks that every count and length fits in the bytes that there really are, before anything is made to its measure. */
export function checkSizes(json: Gltf, buffers: readonly (Uint8Array | undefined)[]): void {
  const real = buffers.reduce((sum, buffer) => sum + (buffer?.length ?? 0), 0)
  const most = Math.max(FLOOR_BYTES, real * MOST_GROWTH)
  let spent = 0
  const spend = (bytes: number, place: string): void => {
    if ((spent += bytes) > most)
      damaged(`${place} claims ${bytes} bytes, more than ${real} bytes of data can unpack to`)
  }
  const checkSpan = ({ buffer, byteOffset = 0, byteLength }: Span, place: string): void => {
    const end = byteOffset + byteLength
    const length = buffers[buffer]?.length ?? 0
    if (end > length) damaged(`${place} ends at byte ${end} of buffers[${buffer}], which has ${length}`)
  }
  json.bufferViews?.forEach((view, i) => {
    const place = `bufferViews[${i}]`
    const meshopt = meshoptOf(view)
    checkSpan(meshopt ?? view, place)
    const bytes = meshopt ? meshopt.count * meshopt.byteStride : view.byteLength
    if (meshopt) checkMeshopt(meshopt, place)
    if (bytes !== view.byteLength)
      damaged(`${place} has ${view.byteLength} bytes, and its meshopt data claims ${bytes}`)
    spend(bytes, place)
  })
  json.accessors?.forEach((accessor, i) => {
    checkAccessor(accessor, json.bufferViews!, i)
    if (accessor.bufferView === undefined || accessor.sparse)
      spend(accessor.count * itemBytes(accessor), `accessors[${i}]`)
  })
}
