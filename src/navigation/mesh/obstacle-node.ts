import { Box3, Vector3 } from 'three'
import type { Log } from '../../kernel/log.js'
import { isPoint, readPoint, type Point } from '../../math/point.js'
import { cos, sin } from '../../math/portable.js'
import { oneOf, Settings, within, type Rule } from '../../scene/prop-rules.js'
import { FixtureNode } from './fixture-node.js'
import type { Mark } from './fixtures.js'
import type { Surface } from './surface.js'

export interface NavObstacleOptions {
  /** Its outline, about its centre. Default "box". */
  shape?: 'box' | 'cylinder'
  /** Its width, height and depth, or one number for all three, in metres. Default 1. */
  size?: Point | number
}

const SIDES = 12

const SIZE: Rule = {
  fallback: new Vector3(1, 1, 1),
  read(value) {
    if (within(value, 0)) return new Vector3().setScalar(value as number)
    const size = isPoint(value) ? readPoint(value, new Vector3()) : undefined
    return size && Math.min(...size) >= 0 ? size : undefined
  },
  advice: () => 'Give metres, as a number or [x, y, z].',
}

/** Half of the convex outline, seen from above, of points that are in order along x. */
function chain(points: Vector3[]): Vector3[] {
  const kept: Vector3[] = []
  for (const c of points) {
    while (kept.length > 1) {
      const [a, b] = kept.slice(-2)
      if ((b.x - a.x) * (c.z - a.z) > (b.z - a.z) * (c.x - a.x)) break
      kept.pop()
    }
    kept.push(c)
  }
  return kept.slice(0, -1)
}

/** What a `<NavObstacle>` is in the scene. */
export class NavObstacleObject extends FixtureNode {
  override readonly component: string = 'NavObstacle'
  private readonly shape: 'box' | 'cylinder' = 'box'
  private readonly size = new Vector3(1, 1, 1)
  private readonly settings = new Settings({ shape: oneOf('box', ['box', 'cylinder']), size: SIZE })

  /** @internal */
  configure(options: NavObstacleOptions, log: Log): void {
    this.settings.apply(this, options, log)
    this.dependOn(this.shape, this.size)
  }

  protected override get reach(): number {
    return this.size.length() / 2
  }

  protected override makeMark({ settings, grid }: Surface): Mark {
    const { cellSize, agentHeight } = settings
    const sides = this.shape === 'box' ? 4 : SIDES
    const points: Vector3[] = []
    for (let i = 0; i < sides * 2; i++) {
      const angle = ((i + 0.5) / sides) * Math.PI * 2
      const point = new Vector3(cos(angle), 0, sin(angle)).divideScalar(2 * cos(Math.PI / sides))
      point
        .setY(i < sides ? -0.5 : 0.5)
        .multiply(this.size)
        .applyMatrix4(this.matrixWorld)
      // Recast tests the middles of cells, between which a thin door would slip.
      for (const x of [-0.5, 0.5])
        for (const z of [-0.5, 0.5]) points.push(new Vector3(x, 0, z).multiplyScalar(cellSize).add(point))
    }
    points.sort((a, b) => a.x - b.x || a.z - b.z)
    const corners = [...chain(points), ...chain(points.toReversed())].flatMap(({ x, z }) => [x, 0, z])
    const box = new Box3().setFromPoints(points)
    const cut = { corners, low: box.min.y - agentHeight + cellSize, high: box.max.y }
    return { cut, box: box.expandByScalar(grid.margin * cellSize) }
  }
}
