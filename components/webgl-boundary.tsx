import { Component, type CSSProperties, type ReactNode } from 'react'
import { toError } from '../src/formats/describe.js'

interface WebGLBoundaryProps {
  /** Shown in place of the message. */
  fallback?: ReactNode
  onMissing: (error: Error) => void
  children: ReactNode
}

const MESSAGE =
  'This game needs WebGL 2, which the browser did not provide. Turn on graphics acceleration, or try another browser.'
const NOTICE: CSSProperties = { height: '100%', display: 'grid', placeItems: 'center', textAlign: 'center' }

/** three has no error class for this. */
const isMissingWebGL = (error: Error): boolean => error.message.includes('Error creating WebGL context')

/** Tells the player when there is no WebGL, where a bare Canvas would blank the whole page. Other errors pass through. */
export class WebGLBoundary extends Component<WebGLBoundaryProps, { error?: Error }> {
  override state: { error?: Error } = {}

  static getDerivedStateFromError(thrown: unknown): { error: Error } {
    return { error: toError(thrown) }
  }

  override componentDidCatch(cause: unknown): void {
    this.props.onMissing(new Error(MESSAGE, { cause }))
  }

  override render(): ReactNode {
    const { error } = this.state
    if (!error) return this.props.children
    if (!isMissingWebGL(error)) throw error
    return (
      <div role="alert" style={NOTICE}>
        {this.props.fallback ?? MESSAGE}
      </div>
    )
  }
}
