/**
 * Runs jobs side by side, but only one at a time. Each is given `pass`, which lets the others have a turn before it resolves.
 * The machine's speed drifts by a third within seconds, and this way all feel the same drift.
 */
export async function inTurns(jobs) {
  const waiting = []
  const wait = () => new Promise((resolve) => waiting.push(resolve))
  const wakeNext = () => waiting.shift()?.()
  const pass = () => {
    const turn = wait()
    wakeNext()
    return turn
  }
  const results = jobs.map((job) =>
    wait()
      .then(() => job(pass))
      .finally(wakeNext),
  )
  wakeNext()
  await Promise.allSettled(results)
  return Promise.all(results)
}
