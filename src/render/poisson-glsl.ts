const CANDIDATES = 256

/**
 * Points in the unit disc, none near another, balanced about the centre. Each is the candidate farthest from those before
 * it, among a golden-angle spiral of them.
 */
export function poissonDisc(count: number): [x: number, y: number][] {
  const candidates = Array.from({ length: CANDIDATES }, (_, i): [number, number] => {
    const [radius, angle] = [Math.sqrt(i / (CANDIDATES - 1)), i * Math.PI * (3 - Math.sqrt(5))]
    return [radius * Math.cos(angle), radius * Math.sin(angle)]
  })
  const points = [candidates[0]]
  const room = ([x, y]: [number, number]): number => Math.min(...points.map(([u, v]) => Math.hypot(x - u, y - v)))
  while (points.length < count) points.push(candidates.reduce((best, each) => (room(each) > room(best) ? each : best)))
  const [x, y] = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / count)
  const reach = Math.max(...points.map(([u, v]) => Math.hypot(u - x, v - y))) || 1
  return points.map(([u, v]) => [(u - x) / reach, (v - y) / reach])
}

/** A GLSL expression for the mean of `tap` over a Poisson disc. `tap` gets each offset as a `vec2` constant. */
export function poissonGlsl(count: number, tap: (offset: string) => string): string {
  const taps = poissonDisc(count).map(([x, y]) => tap(`vec2( ${x.toFixed(4)}, ${y.toFixed(4)} )`))
  return `( ${taps.join(' + ')} ) / ${count}.0`
}
