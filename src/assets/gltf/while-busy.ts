import type { WebGLRenderer } from 'three'

const DECODERS = Symbol('decoders')

interface Closable {
  close(): void
}
type Keeper = WebGLRenderer & { [DECODERS]?: Map<string, { decoder: Closable; users: number }> }

/**
 * Lends a game's one decoder of a kind to `work`, and closes it when nothing is waiting for it.
 * Files that load together then share a few workers, and none outlives the loading.
 */
export async function whileBusy<Decoder extends Closable, Result>(
  renderer: Keeper | null,
  kind: string,
  open: () => Decoder,
  work: (decoder: Decoder) => Promise<Result>,
): Promise<Result> {
  const kept = renderer && (renderer[DECODERS] ??= new Map() as NonNullable<Keeper[typeof DECODERS]>)
  const entry = kept?.get(kind) ?? { decoder: open(), users: 0 }
  kept?.set(kind, entry)
  entry.users++
  try {
    return await work(entry.decoder as Decoder)
  } finally {
    if (--entry.users === 0) {
      kept?.delete(kind)
      entry.decoder.close()
    }
  }
}
