import { Component, useInsertionEffect, type ReactElement, type ReactNode } from 'react'
import { remainsOf, type Fiber } from '../../hooks/react-remains.js'
import { useEngine } from '../../hooks/use-engine.js'

function Sweeper({ owner }: { owner: Swept }): null {
  const { loop } = useEngine()
  // A class is handed its own fiber. An insertion effect ends only on real removal, and before those that follow it.
  useInsertionEffect(
    () => () => loop.defer(remainsOf((owner as unknown as { _reactInternals: Fiber })._reactInternals)),
    [loop, owner],
  )
  return null
}

/** Once its children have been removed, leaves nothing of React's pointing at their nodes. */
export class Swept extends Component<{ children: ReactNode }> {
  override render(): ReactElement {
    return (
      <>
        <Sweeper owner={this} />
        {this.props.children}
      </>
    )
  }
}
