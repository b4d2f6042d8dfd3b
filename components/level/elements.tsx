import { createElement, type ComponentType, type ReactElement, type ReactNode } from 'react'
import type { LevelNode } from '../../src/level/tree.js'
import { Blame } from './blame.js'
import type { AnyComponent } from './built-in.js'

/** Gives the component of that name, if there is one. */
export type FindComponent = (type: string) => AnyComponent | undefined

/** They log their mistakes and never throw, and a level has too many of them for a boundary each. */
export const SAFE = ['Actor', 'Light']

export function Missing({ type }: { type: string }): never {
  throw new Error(`<${type}> is not one of the game's components. Add it to the components prop of the <Level>.`)
}

/** A node and all under it as an element, keyed by the node's id. */
export function elementOf(node: LevelNode, find: FindComponent): ReactElement {
  const { id, type, props } = node
  const component = find(type) as ComponentType<{ children?: ReactNode }> | undefined
  const children = node.children.length > 0 ? node.children.map((child) => elementOf(child, find)) : undefined
  const element = component ? createElement(component, { ...props, key: id }, children) : <Missing type={type} />
  return placed(node, element)
}

/** Makes what a node's element throws name its place in the file. */
export function placed(node: LevelNode, element: ReactElement): ReactElement {
  if (SAFE.includes(node.type)) return element
  return (
    <Blame key={node.id} node={node}>
      {element}
    </Blame>
  )
}
