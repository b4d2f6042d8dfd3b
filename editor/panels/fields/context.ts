import { createContext, type Context } from 'react'
import type { FileType, PropDescription } from '../../../src/contracts/descriptions.js'
import type { Gesture } from '../../../src/editing/session.js'

/** Gives a new value for an old one. Undefined stands for a prop that is not set. */
export type Change = (old: unknown) => unknown

export interface FieldProps {
  /** As a file spells it, such as `body.mass`. */
  name: string
  description: PropDescription
  /** One for each selected node. */
  values: readonly unknown[]
  /** Applies a change to each selected node. */
  edit: (change: Change) => void
}

/** What fields need of the editor. */
export interface FieldHost {
  /** Makes the edits from now until it ends one undo step. */
  gesture(name: string): Gesture
  /** The project's files of a type, as the level would name them. */
  files(type: FileType): readonly string[]
}

export const HostContext: Context<FieldHost> = createContext<FieldHost>(null!)

/** Shows, under the row that it is in, why what was typed was refused. With no message it clears that. */
export const ComplaintContext: Context<(message?: string) => void> = createContext<(message?: string) => void>(null!)
