import { Component, type ReactNode } from 'react'
import { toError } from '../../src/formats/describe.js'
import type { LevelNode } from '../../src/level/tree.js'

class PlacedError extends Error {}

/** Passes on what its node throws, with the place in the file where that node was written. */
export class Blame extends Component<{ node: LevelNode; children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {}

  static getDerivedStateFromError(thrown: unknown): { error: Error } {
    return { error: toError(thrown) }
  }

  override render(): ReactNode {
    const { error } = this.state
    if (!error) return this.props.children
    if (error instanceof PlacedError) throw error
    const { place, type } = this.props.node
    const where = place ? `${place.file}:${place.line}:${place.column} ` : ''
    const subject = error.message.startsWith(`<${type}`) ? '' : `<${type}> threw: `
    throw new PlacedError(where + subject + error.message, { cause: error })
  }
}
