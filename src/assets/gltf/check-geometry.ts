import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute, Object3D, SkinnedMesh } from 'three'
import { damaged, type Primitive } from '../../formats/gltf/json.js'

export function checkFinite(attribute: BufferAttribute | InterleavedBufferAttribute, accessor: number): void {
  const { array, count, itemSize } = attribute
  if (!(array instanceof Float32Array)) return
  const [start, stride] = 'data' in attribute ? [attribute.offset, attribute.data.stride] : [0, itemSize]
  for (let item = 0, at = start; item < count; item++, at += stride) {
    for (let i = 0; i < itemSize; i++) {
      if (!Number.isFinite(array[at + i])) damaged(`accessors[${accessor}] has ${array[at + i]} in item ${item}`)
    }
  }
}

export function checkIndices({ index, attributes: { position } }: BufferGeometry, { indices }: Primitive): void {
  if (!index || indices === undefined) return
  const { array } = index
  if (
    !(array instanceof Uint8Array || array instanceof Uint16Array || array instanceof Uint32Array) ||
    'data' in index
  ) {
    damaged(`accessors[${indices}] holds indices, which must be unsigned whole numbers with no stride`)
  }
  const { count } = position
  for (let i = 0; i < array.length; i++) {
    if (array[i] >= count)
      damaged(`accessors[${indices}] names vertex ${array[i]} in item ${i}, and there are ${count}`)
  }
}

/** A vertex that leans on a bone which is not there would crash whatever poses it. */
export function checkJoints(object: Object3D): void {
  const { isSkinnedMesh, skeleton, geometry, name } = object as SkinnedMesh
  if (!isSkinnedMesh) return
  const { skinIndex, skinWeight } = geometry.attributes
  const { length } = skeleton.bones
  const { array } = skinIndex
  let highest = array instanceof Uint8Array || array instanceof Uint16Array ? 0 : Infinity
  for (let i = 0; i < array.length; i++) highest = Math.max(highest, array[i])
  if (highest < length && !skinIndex.normalized) return
  for (let i = 0; i < skinIndex.count * 4; i++) {
    const joint = skinIndex.getComponent(i >> 2, i & 3)
    if ((joint >= 0 && joint < length && Number.isInteger(joint)) || skinWeight.getComponent(i >> 2, i & 3) === 0)
      continue
    damaged(`JOINTS_0 of the mesh "${name}" names joint ${joint} at vertex ${i >> 2}, and its skin has ${length}`)
  }
}
