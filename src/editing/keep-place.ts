import { Euler, Matrix4, Quaternion, Vector3, type EulerTuple } from 'three'
import type { ComponentDescriptions } from '../contracts/descriptions.js'
import { own } from '../formats/own.js'
import type { LevelNode } from '../level/tree.js'
import { DEGREE } from '../level/xml/values.js'
import { changedProps, described, type Props } from './check-props.js'

/** The props, besides `position`, that hold places in the parent's space. */
const POINTS: Readonly<Record<string, readonly string[]>> = {
  Light: ['target'],
  NavAgent: ['to', 'patrol'],
  NavLink: ['from', 'to'],
}

/** A millionth is finer than anyone sees, and leaves no tail of digits in the file. */
const tidy = (value: number): number => Math.round(value * 1e6) / 1e6 + 0
const near = (a: Matrix4, b: Matrix4): boolean => a.elements.every((each, i) => Math.abs(each - b.elements[i]) < 1e-5)
const isVector = (value: unknown): value is number[] => Array.isArray(value) && value.length >= 3

function matrixOf({ position, rotation, scale }: Props): Matrix4 {
  return new Matrix4().compose(
    isVector(position) ? new Vector3().fromArray(position) : new Vector3(),
    isVector(rotation) ? new Quaternion().setFromEuler(new Euler(...(rotation as EulerTuple))) : new Quaternion(),
    isVector(scale) ? new Vector3().fromArray(scale) : new Vector3().setScalar(typeof scale === 'number' ? scale : 1),
  )
}

export const worldOf = (line: readonly LevelNode[]): Matrix4 =>
  line.reduce((matrix, { props }) => matrix.multiply(matrixOf(props)), new Matrix4())

function propsOf(matrix: Matrix4, before: Props): Props {
  const [position, quaternion, scale] = [new Vector3(), new Quaternion(), new Vector3()]
  matrix.decompose(position, quaternion, scale)
  const order = (before.rotation as EulerTuple | undefined)?.[3]
  const { x, y, z } = new Euler().setFromQuaternion(quaternion, order)
  const angles = [x, y, z].map((angle) => tidy(angle / DEGREE) * DEGREE)
  const [place, size] = [position, scale].map((vector) => vector.toArray().map(tidy))
  const turned = !near(matrixOf({ rotation: [x, y, z, order] }), matrixOf({ rotation: before.rotation }))
  const scaled = !near(matrixOf({ scale: size }), matrixOf({ scale: before.scale }))
  const even = size.every((each) => each === size[0])
  return {
    position: place.some(Boolean) ? place : undefined,
    ...(turned && { rotation: angles.some(Boolean) ? [...angles, ...(order ? [order] : [])] : undefined }),
    ...(scaled && { scale: even ? (size[0] === 1 ? undefined : size[0]) : size }),
  }
}

export const patrols = ({ type, props: { patrol } }: LevelNode): boolean =>
  type === 'NavAgent' && Array.isArray(patrol) && patrol.length > 0

/** A graph's id stays as it is. */
function carried(value: unknown, shift: Matrix4): unknown {
  return isVector(value) ? new Vector3().fromArray(value).applyMatrix4(shift).toArray().map(tidy) : value
}

/** Those of a node's `POINTS` that it has, in the new space. */
function pointsOf({ type, props }: LevelNode, shift: Matrix4): Props {
  const given = { ...props }
  if (type === 'Light' && ['spot', 'projector', 'sun'].includes(props.type as string)) {
    const [position, target] = [props.position, props.target].map((point) => (isVector(point) ? point : [0, 0, 0]))
    // One that stands on its target shines down in its parent's space.
    given.target = String(position) === String(target) ? target.with(1, target[1] - 1) : target
  }
  const keys = own(POINTS, type)?.filter((key) => given[key] !== undefined) ?? []
  const moved = (key: string): unknown =>
    key === 'patrol' ? (given[key] as unknown[]).map((goal) => carried(goal, shift)) : carried(given[key], shift)
  return Object.fromEntries(keys.map((key) => [key, moved(key)]))
}

/**
 * Adds to `changes` the props that keep a node where it is in the world, when the nodes above it change. Returns false
 * where no position, rotation and scale can, as under a parent that is stretched askew.
 */
export function keepPlace(
  node: LevelNode,
  [from, to]: readonly (readonly LevelNode[])[],
  changes: Map<string, Props>,
  components: ComponentDescriptions | undefined,
): boolean {
  let shared = 0
  while (shared < from.length && from[shared].id === to[shared]?.id) shared++
  const [left, entered] = [from.slice(shared), to.slice(shared)]
  // Only the running game knows where a bone is, and what is put on one is meant to go to it.
  if ([...left, ...entered].some(({ type }) => type === 'Attach')) return true
  const target = worldOf(entered)
  if (target.determinant() === 0) return false
  const shift = target.invert().multiply(worldOf(left))
  if (near(shift, new Matrix4())) return true

  const move = (each: LevelNode): boolean => {
    const { id, type, props, children } = each
    const fields = described(type, components).props
    const builtIn = !own(components, type)
    // A camera's places are in the level's space, wherever it is written.
    if (builtIn && type.endsWith('Camera')) return true
    const points = builtIn ? pointsOf(each, shift) : {}
    if (!fields.position) {
      changes.set(id, changedProps(type, props, points, fields))
      return type === 'Attach' || children.map(move).every(Boolean)
    }
    const wanted = shift.clone().multiply(matrixOf(props))
    if (wanted.determinant() === 0) return false
    const held = Object.entries(propsOf(wanted, props)).filter(([key]) => fields[key])
    const after = changedProps(type, props, { ...Object.fromEntries(held), ...points }, fields)
    // An agent starts on its patrol only while it has no position, so it must neither gain one nor lose one.
    const position = props.position && (after.position ?? [0, 0, 0])
    changes.set(id, builtIn && patrols(each) ? changedProps(type, after, { position }, fields) : after)
    return !fields.scale || near(matrixOf(after), wanted)
  }
  return move(node)
}
