import { onTestFinished, vi } from 'vitest'

/** Stops `performance.now()` for the length of a test. Gives the function that moves it on, in milliseconds. */
export function fakeClock() {
  let now = 0
  const spy = vi.spyOn(performance, 'now').mockImplementation(() => now)
  onTestFinished(() => spy.mockRestore())
  return (ms) => void (now += ms)
}
