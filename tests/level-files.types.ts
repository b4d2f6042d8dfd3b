// Checked by tsc: it fails here when a component gains or loses a data prop, until its description follows.
import type { JSXElementConstructor } from 'react'
import type * as Main from '../entries/index.js'
import type * as NavMesh from '../entries/navmesh.js'
import type * as Physics from '../entries/physics.js'
import type { DataKey } from '../src/contracts/descriptions.js'
import type { BUILT_IN } from '../src/level/descriptions/built-in.js'
import { describeComponent, prop } from '../src/level/descriptions/prop.js'

type Components = typeof Main & typeof NavMesh & typeof Physics
type Name = keyof typeof BUILT_IN
type PropsOf<Each> = Each extends JSXElementConstructor<infer Props> ? Props : never

/** Their values are objects that only code can make. */
type NotInFiles = `${'Actor' | 'Actors'}.geometry` | 'NavGraph.graph' | `Level.${'components' | 'shaders'}`

type Actual = { [Each in Name]: `${Each}.${DataKey<PropsOf<Components[Each]>>}` }[Name]
type Described = { [Each in Name]: `${Each}.${keyof (typeof BUILT_IN)[Each]['props'] & string}` }[Name]
type HoldsChildren = { [Each in Name]: 'children' extends keyof PropsOf<Components[Each]> ? Each : never }[Name]
type Childless = { [Each in Name]: (typeof BUILT_IN)[Each] extends { children: boolean } ? Each : never }[Name]

type None<Names extends never> = Names
export type Undescribed = None<Exclude<Actual, Described | NotInFiles>>
export type NoLongerProps = None<Exclude<Described | NotInFiles, Actual>>
export type WronglyChildless = None<Extract<Childless, HoldsChildren>>
export type WronglyHolding = None<Exclude<Name, Childless | HoldsChildren>>

interface DoorProps {
  locked?: boolean
  keyName?: string
  onOpen?: () => void
}

describeComponent<DoorProps>({ locked: prop.boolean(), keyName: prop.text() })
describeComponent<DoorProps, 'keyName'>({ locked: prop.boolean() })
describeComponent({ anything: prop.number() })
// @ts-expect-error A data prop is missing.
describeComponent<DoorProps>({ locked: prop.boolean() })
