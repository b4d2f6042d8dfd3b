import { expect, openFixture, rerender, test } from './harness/index.js'
import { countPixels, covered, differing, draw } from './harness/pixels.js'

const DECODER = /draco_(decoder|wasm)|basis_transcoder|meshopt-/

test('Draco, meshopt and KTX2 draw as the plain file does, from decoders that come when needed and then go', async ({
  page,
}) => {
  await page.route('**/files/*', (route, request) =>
    route.fulfill({ path: `tests/compressed/${request.url().split('/').pop()}` }),
  )
  let fetched: string[] = []
  let workers = 0
  page.on('request', (request) => fetched.push(...(DECODER.exec(request.url())?.slice(0, 1) ?? [])))
  page.on('worker', () => workers++)
  const game = await openFixture(page, 'decoders', 'Stand', { props: { actor: { model: '/files/plain.glb' } } })
  const show = async (actor) => {
    fetched = []
    await rerender(page, { actor })
    return draw(game)
  }
  const plain = await draw(game)
  expect([covered(plain) > 8000, fetched]).toEqual([true, []])

  for (const [name, decoders, levels] of [
    ['draco', ['draco_decoder', 'draco_wasm'], 4],
    ['meshopt', ['meshopt-'], 0],
    ['etc1s', ['basis_transcoder', 'basis_transcoder'], 24],
    ['uastc', ['basis_transcoder', 'basis_transcoder'], 16],
  ] as const) {
    const picture = await show({ model: `/files/${name}.glb` })
    expect(fetched.toSorted(), name).toEqual(decoders)
    expect(differing(picture, plain, levels), name).toBeLessThan(covered(plain) / 50)
  }
  // A byte a pixel, where the PNG takes four.
  const dump = await game.evaluate((engine) => engine.heaps.dump('assets'))
  expect(dump.find(({ kind }) => kind === 'texture')!.bytes).toBe(4096 + 1024 + 256 + 64 + 3 * 16)

  const painted = (file) => show({ shape: 'box', size: [3, 3, 1], material: { map: `/files/${file}` } })
  const png = await painted('paint.png')
  const green = (picture) => countPixels(picture, (_r, g, b) => g > b + 40) / covered(picture)
  expect(differing(await painted('paint.ktx2'), png, 8)).toBeLessThan(covered(png) / 50)
  // Its sides are no multiple of four, which WebGL refuses in a block format.
  expect(green(await painted('odd-uastc.ktx2'))).toBeCloseTo(green(png), 1)

  expect(workers).toBe(5)
  await expect.poll(() => page.workers().length).toBe(0)
})
