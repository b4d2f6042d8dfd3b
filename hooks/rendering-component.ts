import * as React from 'react'

interface Named {
  displayName?: string
  name?: string
  /** Of a `forwardRef`. */
  render?: Named
}

interface Internals {
  A?: { getOwner?: () => { type?: Named | null } | null } | null
}

const INTERNALS = '__CLIENT_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE'

/** The name of the component that is rendering. Only React's development build knows it, so it is for labels alone. */
export function renderingComponent(): string | undefined {
  const type = (React as { [INTERNALS]?: Internals })[INTERNALS]?.A?.getOwner?.()?.type
  return type?.displayName || type?.name || type?.render?.name || undefined
}
