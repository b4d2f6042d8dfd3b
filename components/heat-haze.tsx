import type { ReactElement } from 'react'
import { useNode, type NodeProps, type NodeRef } from '../hooks/use-node.js'
import { HeatHazeObject, type HazeSettings } from '../src/effects/distortion/haze-node.js'

export interface HeatHazeProps extends NodeProps, HazeSettings {
  /** An Object3D whose `position`, `radius` and `strength` can be set in a tick. */
  ref?: NodeRef<HeatHazeObject>
}

/** Bends the picture behind it, as hot air does. Needs a `<ScreenDistort>` in the game. */
export function HeatHaze(props: HeatHazeProps): ReactElement {
  const haze = useNode(HeatHazeObject, props, (node, { log }) => node.configure(props, log))
  return (
    <primitive object={haze} ref={props.ref} visible={props.visible ?? true}>
      {props.children}
    </primitive>
  )
}
