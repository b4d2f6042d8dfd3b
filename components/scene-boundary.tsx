import { Component, Suspense, useLayoutEffect, type ReactElement, type ReactNode } from 'react'
import type { CrashClaim } from '../src/contracts/crash-claim.js'
import { toError } from '../src/formats/describe.js'

interface SceneBoundaryProps {
  /** Hears whether the scene as a whole is suspended. */
  onWaiting: (waiting: boolean) => void
  onCrash: (error: unknown) => void
  /** Finds who answers for a crash in place of `onCrash`, if anyone does. */
  findClaim?: () => CrashClaim | undefined
  children?: ReactNode
}

function Report({ waiting, onWaiting }: { waiting: boolean } & Pick<SceneBoundaryProps, 'onWaiting'>): null {
  useLayoutEffect(() => onWaiting(waiting), [waiting, onWaiting])
  return null
}

/** Keeps a scene that suspends or throws from taking the engine and the canvas with it. */
export class SceneBoundary extends Component<SceneBoundaryProps, { crashed: boolean; children?: ReactNode }> {
  override state = { crashed: false, children: this.props.children }
  /** The crash that the scene has not recovered from. */
  private reported: string | undefined

  static getDerivedStateFromError(): { crashed: boolean } {
    return { crashed: true }
  }

  /** New children get a new try. */
  static getDerivedStateFromProps({ children }: SceneBoundaryProps, state: { children?: ReactNode }): object | null {
    return children === state.children ? null : { crashed: false, children }
  }

  override componentDidCatch(error: unknown): void {
    const claim = this.props.findClaim?.()
    if (claim) claim(error, () => this.setState({ crashed: false }))
    else {
      // A handler that sets state brings new children, which throw again: reporting that too would never end.
      const { message } = toError(error)
      if (message !== this.reported) this.props.onCrash(error)
      this.reported = message
    }
    this.props.onWaiting(false)
  }

  override componentDidUpdate(): void {
    if (!this.state.crashed) this.reported = undefined
  }

  override render(): ReactElement | null {
    const { children, onWaiting } = this.props
    if (this.state.crashed) return null
    return (
      <Suspense fallback={<Report waiting onWaiting={onWaiting} />}>
        {children}
        <Report waiting={false} onWaiting={onWaiting} />
      </Suspense>
    )
  }
}
