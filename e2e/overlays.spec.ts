import type { PNG } from 'pngjs'
import type { Vector3 } from 'three'
import { HEAT } from '../src/diagnostics/overlays/clusters.js'
import type { OverlayKind, Overlays } from '../src/diagnostics/overlays/overlays.js'
import { keepLedger } from './harness/gl-ledger.js'
import { expect, openFixture, rerender, test } from './harness/index.js'
import { differing, draw } from './harness/pixels.js'

declare global {
  interface Window {
    overlays: Overlays
    lightsAt(point: Vector3): number[]
  }
}

const pixel = ({ data, width }: PNG, x: number, y: number): number[] => [
  ...data.subarray((y * width + x) * 4).subarray(0, 3),
]

test('overlays draw what is so, over the frame, and leave nothing behind', async ({ page }) => {
  await page.addInitScript(keepLedger)
  const game = await openFixture(page, 'overlays', 'Plan')
  const show = async (kinds: OverlayKind[], highlight?: string) => {
    await game.evaluate(
      (engine, wanted) => {
        window.overlays.dispose()
        for (const kind of wanted.kinds) window.overlays.set(kind, true)
        if (wanted.highlight) window.overlays.highlight([engine.actor(wanted.highlight)])
      },
      { kinds, highlight },
    )
    return draw(game)
  }
  const census = () =>
    game.evaluate((engine) => ({
      live: Object.fromEntries(Object.entries(window.ledger.live).map(([kind, { size }]) => [kind, size])),
      heaps: engine.heaps.dump(),
      drawCalls: engine.stats.drawCalls,
    }))
  await game.step()
  const plain = await show([])
  const before = await census()

  const checkClusters = async () => {
    const picture = await show(['clusters'])
    // The middles of pixels, above the key and clear of the crate.
    const places = Array.from({ length: 60 }, (_, i) => [85 + (i % 12) * 13, 12 + Math.floor(i / 12) * 27])
    const counts = await game.evaluate(({ camera }, pixels) => {
      const at = ([x, y]) => camera.position.clone().set((x + 0.5 - 160) / 10, 0.01, (y + 0.5 - 120) / 10)
      return pixels.map((each) => window.lightsAt(at(each)).length)
    }, places)
    expect(new Set(counts).size).toBeGreaterThan(3)
    for (const [i, [x, y]] of places.entries()) {
      const hex = HEAT.findLast(([lights]) => counts[i] >= lights)[1]
      const key = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16))
      // The wash is see-through, and darker on a cell's edge, so only its hue is compared.
      const seen = pixel(picture, x, y)
      const gain = Math.max(...key) / Math.max(...seen)
      for (const channel of [0, 1, 2])
        expect(Math.abs(seen[channel] * gain - key[channel]), `${x}, ${y}`).toBeLessThan(5)
    }
  }
  await test.step('each place has the colour of the number of lights in its cell', checkClusters)

  await test.step("the highlight is on the actor's edges, and nowhere else", async () => {
    const picture = await show([], 'crate')
    expect([pixel(picture, 40, 50), pixel(picture, 60, 70)].map(([red]) => red > 200)).toEqual([true, true])
    expect(differing(picture, plain)).toBeLessThan(4 * 42 * 2)
  })

  await test.step('the inset shows what the lamp sees', async () => {
    const picture = await show(['shadowAtlas'])
    // The middles of the faces that look down at the floor and up at nothing, in the first tile.
    expect(pixel(picture, 198, 216)[0]).toBeLessThan(10)
    expect(pixel(picture, 198, 194)[0]).toBeGreaterThan(120)
  })

  await test.step('all of them together', async () => {
    const all: OverlayKind[] = ['colliders', 'bounds', 'lightRanges', 'clusters', 'shadowAtlas', 'navigation']
    await show(all, 'lamp')
    const { drawCalls, live } = await census()
    expect(drawCalls).toBe(before.drawCalls)
    await game.evaluate(() => (window.overlays.visible = false))
    expect(differing(await draw(game), plain, 0)).toBe(0)
    await game.evaluate(() => (window.overlays.visible = true))
    await show(all, 'lamp')
    expect(differing(await show([]), plain, 0)).toBe(0)
    // Programs are kept, and are found again. Nothing here is lit, so the clusters were the first to upload the lights' lists.
    const kept = { Program: live.Program, Texture: before.live.Texture + 1 }
    expect(await census()).toEqual({ ...before, live: { ...before.live, ...kept } })
  })

  await rerender(page, { composed: true })
  await test.step('the clusters are right after post-processing too', checkClusters)
})
