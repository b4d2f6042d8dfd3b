import { readFileSync } from 'node:fs'
import { expect, openFixture, test } from './harness/index.js'
import { draw } from './harness/pixels.js'

const SAIL = String.raw`xof 0303txt 0032
Mesh Sail {
  4; -1;0;0;, -1;2;0;, 1;2;0;, 1;0;0;; 1; 4;0,1,2,3;;
  MeshTextureCoords { 4; 0;1;, 0;0;, 1;0;, 1;1;; }
  MeshMaterialList { 1; 1; 0;; Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { "D:\\Art\\SAIL.DDS"; } } }
}`

async function drop(page, files: Record<string, Buffer>) {
  const dataTransfer = await page.evaluateHandle(
    (all) => {
      const transfer = new DataTransfer()
      for (const [name, bytes] of all) transfer.items.add(new File([new Uint8Array(bytes)], name))
      return transfer
    },
    Object.entries(files).map(([name, bytes]) => [name, [...bytes]] as const),
  )
  await page.dispatchEvent('canvas', 'drop', { dataTransfer })
}

test('the viewer draws a dropped model with its texture, and says what is wrong with a bad one', async ({
  page,
  guards,
}) => {
  const game = await openFixture(page, 'viewer', 'Viewer')
  await drop(page, { 'my sail.x': Buffer.from(SAIL), 'sail.dds': readFileSync('tests/images/dxt1.dds') })
  await expect(page.getByText('2.00 × 2.00 × 0.00 m')).toBeVisible()
  await expect(page.getByRole('alert')).toHaveCount(0)
  const { data, width } = await draw(game)
  const redOverBlue = (x, y) => data[(y * width + x) * 4] - data[(y * width + x) * 4 + 2]
  // The image is red at its top left, and cyan at its bottom right.
  expect(redOverBlue(320, 70)).toBeGreaterThan(150)
  expect(redOverBlue(460, 255)).toBeLessThan(-60)

  guards.allow('Could not load the model')
  await drop(page, { 'cut.x': Buffer.from(SAIL.slice(0, 60)) })
  await expect(page.getByRole('alert')).toContainText(/cut\.x.*line 3/)
})
