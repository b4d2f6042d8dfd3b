import type { GraphData } from './graph-data.js'

export async function readGraph(
  _bytes: Uint8Array,
  file: string,
  _warn: (message: string) => void,
): Promise<GraphData> {
  throw new Error(`${file} cannot be read`)
}
