import type { Dpr, RootStore } from '@react-three/fiber'
import type { Engine } from '../src/kernel/engine.js'
import { AdaptiveResolution } from '../src/render/adaptive-resolution.js'
import { AskedQuality } from '../src/render/asked-quality.js'
import { readQuality } from '../src/render/quality.js'

/** Whether the frames are a player's, and their times say how fast the device draws. */
const isPlayed = ({ manual, editing, loading }: Engine): boolean =>
  !manual && !editing && !loading.pending && !globalThis.document?.hidden && !globalThis.navigator?.webdriver

const resolve = (dpr: Dpr): number =>
  typeof dpr === 'number' ? dpr : Math.min(Math.max(dpr[0], globalThis.devicePixelRatio ?? 1), dpr[1])

/** Holds the pixel ratio under a limit until the result is called. With a frame rate, it also adapts to reach that. */
function limitPixelRatio(engine: Engine, store: RootStore, limit: number, frameRate: number): () => void {
  const { setDpr, viewport } = store.getState()
  const resolution = new AdaptiveResolution()
  let asked = viewport.dpr
  const apply = (): void => {
    const wanted = Math.min(asked, limit) * (engine.manual ? 1 : resolution.scale)
    // r3f tells of a new `dpr` only if it differs from the present one, so a lowered one must never equal it.
    const ratio = wanted === asked ? asked : wanted * (1 + Number.EPSILON)
    if (ratio !== store.getState().viewport.dpr) setDpr(ratio)
  }
  // A Canvas sets its own ratio again whenever it renders, which would resize the canvas twice.
  store.setState({
    setDpr(dpr) {
      asked = resolve(dpr)
      apply()
    },
  })
  apply()
  // Resizing clears the canvas, so it is done just before a draw.
  const stop = engine.loop.poll.add(() => {
    if (frameRate === 0) return
    if (isPlayed(engine)) resolution.add(engine.loop.elapsed, 1 / frameRate)
    else resolution.skip()
    apply()
  })
  return () => {
    stop()
    store.setState({ setDpr })
    setDpr(asked)
  }
}

/** Reports what is wrong with the `quality` prop, and limits the resolution as it asks until the result is called. */
export function applyQuality(engine: Engine, store: RootStore): () => void {
  const { settings, faults } = readQuality(engine.system(AskedQuality).prop)
  for (const fault of faults) engine.log.once('error', fault)
  const { maxPixelRatio, adaptive, targetFrameRate } = settings
  if (maxPixelRatio === Infinity && !adaptive) return () => {}
  return limitPixelRatio(engine, store, maxPixelRatio, adaptive ? targetFrameRate : 0)
}
