import { readFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { describe } from 'vitest'
import { decodeImage } from '../src/assets/image.js'
import { readModel } from '../src/assets/read-model.js'

export const corpus = process.env.FOOTLIGHT_CORPUS ?? ''

/** Tests of real files. */
export const withCorpus = (title, tests) =>
  describe.skipIf(!corpus)(`${title} (skipped without FOOTLIGHT_CORPUS)`, tests)

/** `[path, entry]` for each model of the corpus whose path starts with `prefix`. */
export const expectedModels = (prefix = '') =>
  Object.entries(corpus ? JSON.parse(readFileSync(join(corpus, 'expected.json'), 'utf8')) : {}).filter(([path]) =>
    path.startsWith(prefix),
  )

const toBuffer = (content) => new Uint8Array(Buffer.from(content)).buffer

async function readWith(url, read) {
  const warnings = []
  const source = { url, read, renderer: null, decode: (data) => decodeImage(data, false) }
  return { ...(await readModel(await read(url), { ...source, warn: (text) => warnings.push(text) })), warnings }
}

const readData = async (url) => (await fetch(url)).arrayBuffer()

/** Reads a model from disk as a game would, and gives `{ scene, clips, warnings }`. */
export const readModelFile = (path) =>
  readWith(pathToFileURL(path).href, async (url) =>
    url.startsWith('data:') ? readData(url) : toBuffer(await readFile(fileURLToPath(url))),
  )

/** The same for text or bytes, with `files` beside it by their relative paths. */
export const readModelData = (content, files = {}) =>
  readWith('/model', async (url) => {
    if (url.startsWith('data:')) return readData(url)
    const found = url === '/model' ? content : files[decodeURIComponent(new URL(url, 'file:///').pathname.slice(1))]
    if (found === undefined) throw new Error('there is no such file')
    return toBuffer(found)
  })
