import type { EventHandlers } from '@react-three/fiber'
import { useContext, useInsertionEffect, useState, type ReactNode, type Ref, type RefObject } from 'react'
import type { Object3D } from 'three'
import { POINTER_GATE } from '../src/contracts/pointer-gate.js'
import type { Engine } from '../src/kernel/engine.js'
import type { SceneNode } from '../src/scene/node.js'
import { seat } from '../src/scene/nursery.js'
import { Placement, transformFault, type Transform } from '../src/scene/placement.js'
import { ScopeContext } from './scope-context.js'
import { useEngine } from './use-engine.js'
import { useEnterAndLeave } from './use-lifetime.js'

/** The props of everything that has a place in the scene. */
export interface NodeProps extends Transform {
  /** The name by which tests, agents and `engine.actor` find it. */
  name?: string
  /** Words by which `engine.tagged` finds it. */
  tags?: readonly string[]
  /** Whether it and its children are shown. Default true. */
  visible?: boolean
  children?: ReactNode
}

/** A ref to a node, which may be typed as the plain Object3D that it also is. */
export type NodeRef<T> = Ref<T> | RefObject<Object3D | null>

/** The r3f pointer handlers among a component's props, to spread on its `<primitive>`. */
export function pointerHandlers(props: EventHandlers, node: SceneNode): EventHandlers {
  const handlers: Record<string, unknown> = {}
  for (const key in props) {
    if (!/^on(Pointer|Click|DoubleClick|ContextMenu|Wheel)/.test(key)) continue
    const handler = props[key as keyof EventHandlers] as ((event: object) => void) | undefined
    handlers[key] =
      handler &&
      ((event: object) => {
        const gate = node.stage?.engine.systems.find(POINTER_GATE)
        if (gate) gate(node, key, event, () => handler(event))
        else handler(event)
      })
  }
  return handlers
}

const sameWords = (a: readonly string[], b: readonly string[] = []): boolean =>
  a.length === b.length && a.every((word, i) => word === b[i])

/**
 * Makes a node that lives as long as the component, and keeps its name, tags and transform as the props say.
 * Render it as `<primitive object={node} ref={ref} visible={visible}>`.
 * `configure` runs on every commit, before the node mounts and before any layout effect.
 */
export function useNode<T extends SceneNode>(
  type: new () => T,
  props: NodeProps & { static?: boolean },
  configure?: (node: T, engine: Engine) => void,
): T {
  const engine = useEngine()
  const scope = useContext(ScopeContext)
  const [node] = useState(() => {
    const made = Object.assign(new type(), { scope, placement: new Placement() })
    if (!props.static) seat(made)
    return made
  })
  // A child's layout effect runs before its parent's, and must find the parent in place.
  useInsertionEffect(() => {
    const { name = '', static: isStatic = false } = props
    const tags = props.tags ? [props.tags].flat() : undefined
    if (name !== node.name || !sameWords(node.tags, tags)) node.identify(name, tags)
    if (isStatic !== node.static) node.setStatic(isStatic)
    const fault = transformFault(props)
    if (fault) engine.log.once('error', `${node.label} has ${fault}`)
    else if (node.placement.apply(node, props)) node.placed()
    configure?.(node, engine)
  })
  const enter = (): void => void (node.stage || node.mount(engine))
  const leave = (): void => void (node.stage && node.unmount())
  useEnterAndLeave(engine, enter, leave, [engine])
  return node
}
