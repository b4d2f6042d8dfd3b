import { Document, NodeIO } from '@gltf-transform/core'
import type { Page } from '@playwright/test'
import { PNG } from 'pngjs'
import { BoxGeometry } from 'three'

/** An image with no symmetry, so that any flip or turn shows. */
function image(size: number, texel: (u: number, v: number) => number[]): Buffer {
  const png = new PNG({ width: size, height: size })
  for (let i = 0; i < size * size; i++) png.data.set([...texel((i % size) / size, i / size / size), 255], i * 4)
  return PNG.sync.write(png)
}

const colours = image(32, (u, v) => [u < 0.3 ? 240 : 40, v < 0.4 ? 220 : 30, 255 * u * v])
const normals = image(16, (u, v) => [u < 0.5 ? 70 : 185, v < 0.25 ? 190 : 110, 230])

/** Two nodes, one inside the other, that share a textured box. */
async function crate(): Promise<Buffer> {
  const document = new Document()
  const buffer = document.createBuffer()
  const { attributes, index } = new BoxGeometry()
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer)
  const texture = document.createTexture().setImage(colours).setMimeType('image/png')
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', attributes.position.array))
    .setAttribute('NORMAL', accessor('VEC3', attributes.normal.array))
    .setAttribute('TEXCOORD_0', accessor('VEC2', attributes.uv.array))
    .setIndices(accessor('SCALAR', index!.array))
    .setMaterial(document.createMaterial().setBaseColorTexture(texture).setMetallicFactor(0))
  const mesh = document.createMesh().addPrimitive(primitive)
  const lid = document.createNode('lid').setMesh(mesh).setTranslation([0.2, 0.7, 0]).setScale([0.4, 0.4, 0.4])
  document.createScene().addChild(document.createNode('body').setMesh(mesh).addChild(lid))
  return Buffer.from(await new NodeIO().writeBinary(document))
}

/** Node has no JPEG encoder, and the browser does. */
async function toJpeg(page: Page, png: Buffer): Promise<Buffer> {
  const url = await page.evaluate(
    async (bytes) => {
      const bitmap = await createImageBitmap(new Blob([new Uint8Array(bytes)]))
      const canvas = Object.assign(document.createElement('canvas'), { width: bitmap.width, height: bitmap.height })
      canvas.getContext('2d')!.drawImage(bitmap, 0, 0)
      return canvas.toDataURL('image/jpeg')
    },
    [...png],
  )
  return Buffer.from(url.split(',')[1], 'base64')
}

/** Serves the test files under /files/. Those under /files/slow/ arrive only after the result is called. */
export async function serveFiles(page: Page): Promise<() => void> {
  const files = {
    'colours.png': colours,
    'normals.png': normals,
    'colours.jpg': await toJpeg(page, colours),
    'crate.glb': await crate(),
  }
  let release = (): void => {}
  const released = new Promise<void>((resolve) => (release = resolve))
  await page.route(
    ({ pathname }) => pathname.startsWith('/files/'),
    async (route, request) => {
      if (request.url().includes('/slow/')) await released
      const body = files[request.url().split('/').pop()!]
      await route.fulfill(body ? { body } : { status: 404 })
    },
  )
  return release
}
