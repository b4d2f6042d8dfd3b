import { readFileSync } from 'node:fs'
import { SRGBColorSpace } from 'three'
import { expect, test } from 'vitest'
import { decodeImage } from '../src/assets/image.js'
import { ModelFiles } from '../src/assets/model-files.js'
import { modelFormat, whyNoModel } from '../src/formats/model-format.js'

const IMAGE = new Uint8Array(readFileSync('tests/images/24.bmp')).buffer

/** A model at /game/models/ship.x, on a server that has `paths` and tells their cases apart. */
function serving(paths, more = {}) {
  const [asked, warnings] = [[], []]
  const read = async (url) => {
    const path = decodeURIComponent(new URL(url, 'file:///').pathname)
    asked.push(path)
    if (!paths.includes(path)) throw new Error('the server answered 404')
    return IMAGE
  }
  const decode = (data) => decodeImage(data, false)
  const warn = (text) => warnings.push(text)
  const files = new ModelFiles({ url: '/game/models/ship.x?v=a/b', renderer: null, read, decode, warn, ...more })
  return { files, asked, warnings }
}

test.each([
  ['hull.bmp', 'models/hull.bmp'],
  ['maps\\hull.bmp', 'models/maps/hull.bmp'],
  ['..\\\\shared\\\\hull.bmp', 'shared/hull.bmp'],
  ['.\\Maps\\Hull.BMP', 'models/maps/hull.bmp'],
  ['old\\place\\hull.bmp', 'models/hull.bmp'],
  ['C:\\Users\\Art Team\\hull #2.bmp', 'models/hull #2.bmp'],
  ['D:/work/ship.fbm/hull.bmp', 'models/ship.fbm/hull.bmp'],
  ['/home/art/hull.bmp', 'models/textures/hull.bmp'],
  ['\\\\studio\\share\\hull.bmp', 'models/hull.bmp'],
  ['HullTop.jpg', 'models/hulltop.JPG'],
  ['hull_top.bmp', 'models/Hull_top.bmp'],
  ['hull%20top.bmp', 'models/hull top.bmp'],
  ['hull%20top.bmp', 'models/hull%20top.bmp'],
  ['船体 100%.bmp', 'models/船体 100%.bmp'],
])('the texture %s is found at %s', async (written, real) => {
  const { files, asked, warnings } = serving([`/game/${real}`])
  expect((await files.texture(written, 'color'))?.image).toEqual({ width: 13, height: 7 })
  expect(warnings).toEqual([])
  expect(asked.filter((path) => !path.startsWith('/game/'))).toEqual([])
})

test('a path that is right costs one request, and its uses share one image', async () => {
  const { files, asked } = serving(['/game/models/hull.bmp'])
  const [color, data] = await Promise.all([files.texture('hull.bmp', 'color'), files.texture('hull.bmp', 'data')])
  expect(asked).toHaveLength(1)
  expect(color!.source).toBe(data!.source)
  expect([color!.colorSpace, data!.colorSpace]).toEqual([SRGBColorSpace, ''])
})

test('where folders can be listed, any mixture of cases is found', async () => {
  const list = async (folder) => (folder.endsWith('/models/') ? ['MyMaps'] : ['HullTop.Bmp'])
  const { files } = serving(['/game/models/MyMaps/HullTop.Bmp'], { list })
  expect(await files.texture('mymaps\\hulltop.bmp', 'color')).not.toBeNull()
})

test('a missing texture warns once, and an empty name not at all', async () => {
  const { files, warnings } = serving([])
  for (const name of ['gone.png', 'gone.png', '']) expect(await files.texture(name, 'color')).toBeNull()
  expect(warnings).toEqual(['the texture "gone.png" is left out: it was not found. Put it beside the model.'])
})

test.each([
  ['xof 0303txt 0032', 'x'],
  ['Kaydara FBX Binary  \0', 'fbx'],
  ['; FBX 7.5.0 project file', 'fbx'],
  ['; from a tool\r\nFBXHeaderExtension:  {', 'fbx'],
  ['\n {"asset":', 'gltf'],
  ['# a cube\r\ro cube\rv -1 0 0', 'obj'],
  ['very well', undefined],
])('%j is %s, however it is saved', (text, format) => {
  const saved = [Buffer.from(text), Buffer.from(`\ufeff${text}`), Buffer.from(`\ufeff${text}`, 'utf16le')]
  expect([...saved, Buffer.from(saved[2]).swap16()].map(modelFormat)).toEqual([format, format, format, format])
})

test('what often stands in for a model is named', () => {
  expect(whyNoModel(Buffer.from('version https://git-lfs.github.com/spec/v1'))).toContain('git lfs pull')
  expect(whyNoModel(Buffer.from('PK\x03\x04'))).toContain('Unpack it')
  expect(whyNoModel(Buffer.from('BLENDER-v304'))).toContain('a .blend file')
  expect(whyNoModel(Buffer.from('<?xml version="1.0"?>\n<COLLADA>'))).toContain('it is COLLADA')
  expect(whyNoModel(Buffer.alloc(0))).toContain('it is empty')
})
