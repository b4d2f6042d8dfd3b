import * as footlight from 'footlight'
import * as navmesh from 'footlight/navmesh'
import * as physics from 'footlight/physics'
import { explained } from '../editor/panels/help.js'
import { optionOf } from '../src/level/xml/values.js'

const COMPONENTS = { ...footlight, ...navmesh, ...physics }
const { Actor, Light, NavGraph, NavMesh, Physics, ScreenDistort } = COMPONENTS

const floor = <Actor static shape="plane" size={4} />
const inActor = (element) => <Actor model="/guard.glb">{element}</Actor>
const withBody = (element) => (
  <Physics>
    <Actor name="crate" shape="box" body="box" />
    {element}
  </Physics>
)
const onMesh = (element) => (
  <NavMesh>
    {floor}
    {element}
  </NavMesh>
)

/** The props that a component needs, and what it must be inside, with files from stories/public. */
const NEEDS = {
  Actor: [{ model: '/guard.glb', body: { shape: 'box' }, animation: { clip: 'Walk' } }, withBody],
  Actors: [{ shape: 'box', transforms: [[0, 0, 0]] }, withBody],
  Attach: [{ bone: 'Head' }, inActor],
  Bone: [{ name: 'tail' }, inActor],
  SkeletonView: [{}, inActor],
  LensFlare: [{}, (element) => <Light>{element}</Light>],
  HeatHaze: [{}, (element) => <>{[<ScreenDistort key={0} />, element]}</>],
  Sound: [{ src: '/sounds/hum.wav' }],
  ThirdPersonCamera: [{ target: [0, 0, 0] }],
  TopDownCamera: [{ target: [0, 0, 0] }],
  NavGraph: [{ src: '/bailey.lua' }],
  NavAgent: [{}, (element) => <NavGraph src="/bailey.lua">{element}</NavGraph>],
  NavLink: [{ from: [0, 0, 0], to: [1, 0, 1] }, onMesh],
  NavObstacle: [{}, onMesh],
  Trigger: [{}, withBody],
  Joint: [{ type: 'spring', from: 'crate' }, withBody],
  Level: [{ src: '/cloister/cloister.xml' }, withBody],
}

function withValue(holder, [key, ...rest], value) {
  const inner = typeof holder[key] === 'object' ? holder[key] : {}
  return { ...holder, [key]: rest.length > 0 ? withValue(inner, rest, value) : value }
}

/** A scene with a built-in component, which has `value` at a dotted name. */
export function sceneOf(type, name = '', value?, more = {}) {
  const [props = {}, wrap = (element) => element] = NEEDS[type] ?? []
  const Component = COMPONENTS[type]
  return wrap(<Component key={type} {...(name ? withValue(props, name.split('.'), value) : props)} {...more} />)
}

const fieldsIn = (fields, holder = '') =>
  Object.entries(fields).flatMap(([key, field]) => [
    [holder + key, field],
    ...fieldsIn(optionOf(field, 'object')?.fields ?? {}, `${holder}${key}.`),
  ])

/** Each dotted name of a built-in component, with its description and the default in its doc comment. */
export const fieldsOf = (type) => fieldsIn(explained({ type, props: {} }, undefined).props)
