import { writeFileSync } from 'node:fs'
import { encode } from 'jpeg-js'
import { runnerImport } from 'vite'
import { importTs } from '../import-ts.js'

const { aliases } = await importTs('scripts/aliases.ts')

/** Imports one of the stories' modules, which import the engine by name. */
export const load = async (path) =>
  (await runnerImport(path, { resolve: { alias: aliases }, logLevel: 'error' })).module

export function toJpeg({ image }) {
  // A data texture starts at the bottom, and a file at the top.
  const stride = image.width * 4
  const rows = Array.from({ length: image.height }, (_, y) => image.data.subarray(y * stride, (y + 1) * stride))
  return encode({ ...image, data: Buffer.concat(rows.toReversed()) }, 72).data
}

export function writeMaps(stem, { map, normalMap }) {
  writeFileSync(`${stem}.jpg`, toJpeg(map))
  writeFileSync(`${stem}-normal.jpg`, toJpeg(normalMap))
}
