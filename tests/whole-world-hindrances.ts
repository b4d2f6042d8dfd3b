import { Pacer } from '../src/level/streaming/pacer.js'

/** Has a tick follow each arrival, so that no two files come together, until the result is called. */
export function tickAfterArrivals({ engine }) {
  const { arrivals } = engine
  const admit = arrivals.admit.bind(arrivals)
  arrivals.admit = (ticket, failed) => {
    admit(ticket, failed)
    queueMicrotask(() => void (engine.paused || engine.step(1)))
  }
  return () => void delete arrivals.admit
}

/** Gives a command, and holds streaming after that many steps until the result is called. */
export async function stall(game, verb, level, count) {
  const pacer = game.engine.system(Pacer)
  const perform = pacer.perform.bind(pacer)
  let release
  const released = new Promise((resolve) => (release = resolve))
  await new Promise((stalled) => {
    pacer.perform = async (work, large) => {
      if (count-- > 0) return perform(work, large)
      stalled()
      return released.then(() => perform(work, large))
    }
    void game.world[verb](level).then(stalled)
  })
  delete pacer.perform
  return release
}

/** Makes a file fail until the result is called. */
export function withhold({ engine: { host } }, name) {
  const { read } = host
  host.read = (url, ...rest) => (url.endsWith(name) ? Promise.reject(new Error('withheld')) : read(url, ...rest))
  return () => void (host.read = read)
}
