import { Box3, Vector3 } from 'three'
import type { Log } from '../../kernel/log.js'
import type { Point } from '../../math/point.js'
import { rule, Settings, vector, within } from '../../scene/prop-rules.js'
import type { Finder } from './finder.js'
import { FixtureNode } from './fixture-node.js'
import type { Mark } from './fixtures.js'
import { across } from './route.js'
import type { Surface } from './surface.js'

export interface NavLinkOptions {
  /** Where it starts, in metres, in its parent's space. */
  from: Point
  /** Where it ends, in metres, in its parent's space. */
  to: Point
  /** Whether agents cross it only from `from` to `to`. Default false. */
  oneWay?: boolean
  /** How high agents rise above the straight line, in metres. Default 0. */
  arc?: number
}

const RULES = {
  from: vector(null, '[x, y, z]'),
  to: vector(null, '[x, y, z]'),
  oneWay: rule(false, 'true or false', (value) => typeof value === 'boolean'),
  arc: rule(0, 'metres, from 0 to 1000', (value) => within(value, 0, 1000)),
}

/** What a `<NavLink>` is in the scene. */
export class NavLinkObject extends FixtureNode {
  override readonly component: string = 'NavLink'
  private readonly from: Vector3 | null = null
  private readonly to: Vector3 | null = null
  private readonly oneWay: boolean = false
  private readonly arc: number = 0
  private readonly settings = new Settings(RULES)

  /** @internal */
  configure(options: NavLinkOptions, log: Log): void {
    if (options.from === undefined || options.to === undefined)
      log.once('error', `${this.label} needs both from and to.`)
    this.settings.apply(this, options, log)
    this.dependOn(this.from, this.to, this.oneWay, this.arc)
  }

  protected override get reach(): number {
    return Math.max(this.from?.length() ?? 0, this.to?.length() ?? 0)
  }

  protected override makeMark({ settings, tileWidth }: Surface, finder: Finder): Mark | null {
    if (!this.from || !this.to) return null
    const { log } = this.stage!.engine
    const [from, to] = (['from', 'to'] as const).map((name) => {
      const given = this[name]!.clone().applyMatrix4(this.matrixWorld)
      const point = new Vector3()
      if (finder.nearest(given, point) && point.distanceTo(given) <= settings.agentHeight) return point
      const place = `[${this[name]!.toArray().join(', ')}]`
      log.once('warn', `${this.label} has ${name} ${place}, where there is nothing to walk on. Move it onto a floor.`)
      return given
    })
    // Detour joins a tile only to those beside it.
    if (across(from, to) > tileWidth) {
      const most = `${Number(tileWidth.toFixed(2))} m`
      log.once('error', `${this.label} spans over ${most}. Shorten it, or give the <NavMesh> a larger cellSize.`)
      return null
    }
    const box = new Box3().expandByPoint(from).expandByScalar(settings.cellSize)
    return { box, bridge: { ends: [...from, ...to], oneWay: this.oneWay, arc: this.arc } }
  }
}
