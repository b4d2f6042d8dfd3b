import { PNG } from 'pngjs'
import type { PageGame } from '../../entries/playwright.js'

/** Draws a frame and reads the canvas, which is several times quicker than a screenshot. */
export async function draw(game: PageGame): Promise<PNG> {
  const url = await game.evaluate(async (engine) => {
    await engine.loaded()
    engine.step(0)
    return engine.renderer!.domElement.toDataURL()
  })
  return PNG.sync.read(Buffer.from(url.split(',')[1], 'base64'))
}

/** How many pixels differ by more than `levels` of 255 in some channel. */
export function differing(a: PNG, b: PNG, levels = 2): number {
  let count = 0
  for (let i = 0; i < a.data.length; i += 4) {
    if ([0, 1, 2, 3].some((channel) => Math.abs(a.data[i + channel] - b.data[i + channel]) > levels)) count++
  }
  return count
}

export function countPixels({ data }: PNG, matches: (r: number, g: number, b: number, a: number) => boolean): number {
  let count = 0
  for (let i = 0; i < data.length; i += 4) if (matches(data[i], data[i + 1], data[i + 2], data[i + 3])) count++
  return count
}

/** Pixels that something was drawn on. The canvas is transparent elsewhere. */
export const covered = (picture: PNG): number => countPixels(picture, (_r, _g, _b, alpha) => alpha > 0)
