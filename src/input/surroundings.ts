const GAME = '[data-footlight]'
const OVERLAY = '[data-footlight-overlay]'
/** r3f hears these on the canvas's wrapper, and would take them for clicks on the scene. */
const SCENE_EVENTS = ['pointerdown', 'click', 'dblclick', 'contextmenu', 'wheel']

/** The element of the `<Game>` round a canvas. An `<Engine>` has none. */
export const frameOf = (canvas: Element): Element | null => canvas.parentElement?.closest(GAME) ?? null

/** Whether the focus being on `target` puts it in this game. When nothing has it, it is in the page's only game. */
export function isInGame(canvas: Element, target: EventTarget | null): boolean {
  const page = canvas.ownerDocument
  if (!(target instanceof Element) || target === page.body || target === page.documentElement) {
    return page.querySelectorAll(`${GAME}:not(${GAME} *)`).length <= 1
  }
  return (frameOf(canvas) ?? canvas).contains(target) || target.closest(OVERLAY)?.parentNode === canvas.parentNode
}

/** Whether `target` is in the HUD or the touch controls of this canvas. */
export function isInOverlay(canvas: Element, target: Element): boolean {
  const overlay = target.closest(OVERLAY)
  return overlay !== null && overlay.parentNode === (frameOf(canvas) ?? canvas.parentNode)
}

/** Lays an element over the canvas, below any loading screen. The HUD lies over the touch controls. */
export function addOverlay(canvas: Element, kind: 'touch' | 'hud'): HTMLElement {
  const overlay = canvas.ownerDocument.createElement('div')
  overlay.dataset.footlightOverlay = kind
  overlay.style.cssText = 'position:absolute;inset:0;overflow:clip;pointer-events:none;isolation:isolate'
  const frame = frameOf(canvas)
  let below = frame ? [...frame.children].find((child) => child.contains(canvas))! : canvas
  if (kind === 'hud' && below.nextElementSibling?.matches(OVERLAY)) below = below.nextElementSibling
  below.after(overlay)
  if (!frame) {
    for (const type of SCENE_EVENTS) overlay.addEventListener(type, (event) => event.stopPropagation())
    // A drag that began on a control may be followed from the document.
    overlay.addEventListener('pointermove', (event) => void (event.buttons === 0 && event.stopPropagation()))
  }
  return overlay
}

/** Adds CSS where `element` lives, until the result is called. A strict CSP allows this, and would block a `<style>`. */
export function adoptStyles(element: Element, css: string): () => void {
  const root = element.getRootNode() as Document | ShadowRoot
  const view = element.ownerDocument.defaultView
  if (!root.adoptedStyleSheets || !view) return () => {}
  const sheet = new view.CSSStyleSheet()
  sheet.replaceSync(css)
  root.adoptedStyleSheets = [sheet, ...root.adoptedStyleSheets]
  return () => void (root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet))
}
