import type { Page } from '@playwright/test'

/** Runs in the page: the visible elements that hold text of their own. */
function elementsWithText(): Element[] {
  return [...document.body.querySelectorAll('*')].filter(
    (element) =>
      [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.textContent?.trim()) &&
      element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
      !element.closest('[data-footlight-chrome]'),
  )
}

/** Throws when any visible glyph comes from an installed font, since the next machine will not have the same one. */
export async function assertNoSystemFont(page: Page): Promise<void> {
  const session = await page.context().newCDPSession(page)
  try {
    const { result: list } = await session.send('Runtime.evaluate', { expression: `(${String(elementsWithText)})()` })
    const { result: items } = await session.send('Runtime.getProperties', {
      objectId: list.objectId ?? '',
      ownProperties: true,
    })
    await session.send('DOM.getDocument')
    await session.send('DOM.enable')
    await session.send('CSS.enable')
    for (const { value } of items) {
      if (value?.subtype !== 'node' || !value.objectId) continue
      const { nodeId } = await session.send('DOM.requestNode', { objectId: value.objectId })
      const { fonts } = await session.send('CSS.getPlatformFontsForNode', { nodeId })
      const system = fonts.find((font) => !font.isCustomFont)
      if (!system) continue
      const { outerHTML } = await session.send('DOM.getOuterHTML', { nodeId })
      throw new Error(
        `Text is drawn in the system font "${system.familyName}", which differs between machines. Give it a web font that has all of its characters:\n${outerHTML}`,
      )
    }
  } finally {
    await session.detach()
  }
}
