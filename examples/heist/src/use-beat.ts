import { useEngine, useTick } from 'footlight'

/** Calls `think` every so many seconds of game time. It counts the game's ticks, so a save keeps its rhythm. */
export function useBeat(seconds: number, think: () => void): void {
  const engine = useEngine()
  useTick(() => {
    if (engine.tick % Math.round(seconds * engine.tickRate) === 0) think()
  })
}
