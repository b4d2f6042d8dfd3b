import type { ReactNode } from 'react'
import type { GuestRoot } from '../../hooks/react-commit.js'
import type { Contract } from '../../src/kernel/systems.js'

/** A React root that renders DOM. */
export interface Surface extends GuestRoot {
  render(node: ReactNode): void
  dispose(): void
}

/** Offered where there is no page. Its code is loaded by the first `<Hud>`. */
export const HEADLESS_SURFACE: Contract<() => Promise<Surface>> = { name: 'headless HUD' }
