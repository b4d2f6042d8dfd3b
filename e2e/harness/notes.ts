import type { Page } from '@playwright/test'

declare global {
  interface Window {
    notes?: string[]
  }
}

/** In a fixture: records that something happened. */
export function note(what: string): void {
  ;(window.notes ??= []).push(what)
}

/** In a spec: what the fixture has noted since the last call. */
export function takeNotes(page: Page): Promise<string[]> {
  return page.evaluate(() => window.notes?.splice(0) ?? [])
}
