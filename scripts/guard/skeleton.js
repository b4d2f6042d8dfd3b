import { Vector3 } from 'three'

/** The guard faces +Z, so its left is +X. */
export const SIDES = [
  ['Left', 1],
  ['Right', -1],
]

/** Each bone's parent and its place at rest, in metres from the floor. None is turned at rest. */
export const BONES = new Map(
  [
    ['Hips', null, 0, 0.98, 0],
    ['Spine', 'Hips', 0, 1.08, 0],
    ['Chest', 'Spine', 0, 1.24, 0],
    ['Neck', 'Chest', 0, 1.45, 0],
    ['Head', 'Neck', 0, 1.52, 0],
    ['Plume', 'Head', 0, 1.77, -0.03],
    ['TabardFront', 'Hips', 0, 0.99, 0.12],
    ['TabardBack', 'Hips', 0, 0.99, -0.12],
    ...SIDES.flatMap(([side, x]) => [
      [`${side}Arm`, 'Chest', x * 0.25, 1.39, 0],
      [`${side}Forearm`, `${side}Arm`, x * 0.27, 1.13, 0],
      [`${side}Hand`, `${side}Forearm`, x * 0.28, 0.9, 0],
      [`${side}Thigh`, 'Hips', x * 0.1, 0.94, 0],
      [`${side}Shin`, `${side}Thigh`, x * 0.1, 0.52, 0],
      [`${side}Foot`, `${side}Shin`, x * 0.1, 0.1, 0],
      [`${side}Toes`, `${side}Foot`, x * 0.1, 0.02, 0.12],
    ]),
  ].map(([name, parent, ...place], index) => [name, { index, parent, place: new Vector3(...place) }]),
)

/** A bone's place in its parent. */
export function offsetOf(name) {
  const { parent, place } = BONES.get(name)
  return parent ? place.clone().sub(BONES.get(parent).place) : place.clone()
}
