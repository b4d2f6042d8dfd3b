import { useState, type ReactElement, type ReactNode } from 'react'
import type { Object3D } from 'three'
import { useEngine } from '../hooks/use-engine.js'
import { useLifetime } from '../hooks/use-lifetime.js'
import { Socket } from '../src/animation/socket.js'

export interface AttachProps {
  /** The name of a bone, or of any other node, in the actor above it. */
  bone: string
  children?: ReactNode
}

/** Left to itself, r3f would put the socket back under the actor whenever its siblings changed order. */
function adopt(parent: Object3D, socket: Socket): () => void {
  if (!socket.parent) socket.enter(parent)
  return () => void socket.removeFromParent()
}

/** Makes its children follow a bone of the `<Actor>` that it is in. They are placed in the bone's space, in metres. */
export function Attach({ bone, children }: AttachProps): ReactElement {
  const engine = useEngine()
  const [socket] = useState(() => new Socket())
  useLifetime(() => socket.hang(bone, engine), [socket, bone, engine])
  return (
    <primitive object={socket} attach={adopt}>
      {children}
    </primitive>
  )
}
