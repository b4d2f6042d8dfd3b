import type { Texture } from 'three'
import { toError } from '../../formats/describe.js'
import { createRandom } from '../../math/random.js'
import { LightmapBake, LAYERS } from './bake.js'
import { breathe, Crew } from './crew.js'
import { denoise, dilate } from './filters.js'
import { BOUNCE_FLOATS, DIRECT_FLOATS, type Picture } from './job.js'
import { layOut } from './layout.js'
import { readPicture } from './picture.js'
import { packColor } from './rgb9e5.js'
import { Samples } from './samples.js'
import type { BakeSettings } from './settings.js'
import { cookSoup, lampOf } from './soup.js'
import type { Survey } from './survey.js'
import { loadUnwrapper, type Unwrapping } from './unwrap.js'

/** The main thread works this long between frames, in milliseconds. */
const SLICE = 24
/** The progress at which each stage ends. */
const [PREPARED, LIT, BOUNCED] = [0.05, 0.35, 0.95]

export interface BakeContext {
  readonly signal: AbortSignal
  readonly progress: (share: number) => void
  readonly warn: (message: string) => void
}

/** Unwraps, traces and filters a survey. It rejects with the signal's reason when that is aborted. */
export async function bakeSurvey(survey: Survey, settings: BakeSettings, context: BakeContext): Promise<LightmapBake> {
  const { signal, progress, warn } = context
  let rested = performance.now()
  const pause = async (): Promise<void> => {
    if (performance.now() - rested > SLICE) rested = await breathe().then(() => performance.now())
    signal.throwIfAborted()
  }
  const pictures = new Map<Texture, Picture | null>()
  const read = (texture: Texture): Picture | null => {
    if (!pictures.has(texture)) pictures.set(texture, readPicture(texture))
    return pictures.get(texture)!
  }
  // The game goes on, so lights are read before anything is awaited.
  const lamps = survey.lights.map((light) => lampOf(light, read))

  const unwrap = await loadUnwrapper()
  const shapes = new Map<Uint32Array, Unwrapping>()
  for (const piece of survey.receivers) {
    if (!shapes.has(piece.corners)) shapes.set(piece.corners, unwrap(piece))
    await pause()
  }
  const layout = layOut(survey.receivers, shapes, settings.texelDensity)
  const { width, height, charts, uvs } = layout
  const samples = new Samples(layout)
  for (const chart of charts) {
    samples.cover(chart)
    await pause()
  }
  const soup = cookSoup(survey.pieces, uvs, read)
  if ([...pictures.values()].includes(null)) {
    warn('some of its maps cannot be read here, so they bounce grey light. Bake in a browser to use their colours.')
  }
  await pause()
  progress(PREPARED)

  /** Moves three floats of each sample to its texel. */
  const spread = (values: Float32Array, stride: number, offset: number, blank = [0, 0, 0]): Float32Array => {
    const layer = new Float32Array(width * height * 3).map((_, i) => blank[i % 3])
    for (let i = 0; i < samples.count; i++) {
      for (let k = 0; k < 3; k++) layer[samples.texelOf[i] * 3 + k] = values[i * stride + offset + k]
    }
    return layer
  }
  const fill = async (...layers: Float32Array[]): Promise<void> => {
    for (const chart of charts) {
      dilate(chart, width, samples, layers)
      await pause()
    }
  }
  const onFault = (error: unknown): void => warn(`a worker failed, so the main thread bakes: ${toError(error).message}`)
  const crew = new Crew(signal, onFault, settings.workers)
  try {
    const { rays, lightRadius, bounce } = settings
    const { r, g, b } = survey.ambient
    const seed = Math.floor(createRandom(settings.seed, 'lightmap')() * 2 ** 31)
    crew.tell({ job: { soup, lamps, ambient: [r, g, b], width, seed, rays, lightRadius, bounce } })
    const traced = await crew.trace('direct', samples.used, DIRECT_FLOATS, (share) =>
      progress(PREPARED + share * (LIT - PREPARED)),
    )
    const [direct, unshadowed, lit] = [0, 3, 6].map((offset) => spread(traced, DIRECT_FLOATS, offset))
    samples.keep((sample) => traced[sample * DIRECT_FLOATS + 9] > 0)
    await fill(direct, unshadowed, lit)

    crew.tell({ lit })
    const noisy = await crew.trace('bounce', samples.used, BOUNCE_FLOATS, (share) =>
      progress(LIT + share * (BOUNCED - LIT)),
    )
    // A face that is wholly buried still shows in the crack between two tiles, where black would draw a line.
    const indirect = spread(await denoise(samples, noisy, 1 / settings.texelDensity, pause), 3, 0, [r, g, b])
    await fill(indirect)

    const texels = new Uint32Array(width * height * LAYERS)
    for (const [index, layer] of [direct, unshadowed, indirect].entries()) {
      for (let i = 0; i < width * height; i++) {
        texels[index * width * height + i] = packColor(layer[i * 3], layer[i * 3 + 1], layer[i * 3 + 2])
      }
      await pause()
    }
    return new LightmapBake(width, height, survey.fingerprint, uvs, texels)
  } finally {
    crew.stop()
  }
}
