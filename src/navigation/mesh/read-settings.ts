import { finestCell, LIMITS, type BuildSettings, type NavMeshSettings } from '../../formats/navmesh/settings.js'
import { readProps, rule, within, type Report, type Rule } from '../../scene/prop-rules.js'

const measure = (fallback: number, [least, most]: readonly [number, number], unit = 'metres'): Rule =>
  rule(fallback, `${unit}, from ${least} to ${most}`, (value) => within(value, least, most))

const RULES: Record<keyof BuildSettings, Rule> = {
  agentRadius: measure(0.3, LIMITS.agentRadius),
  agentHeight: measure(1.8, LIMITS.agentHeight),
  stepHeight: measure(0.4, LIMITS.stepHeight),
  maxSlope: measure(Math.PI / 4, LIMITS.maxSlope, 'radians'),
  cellSize: measure(0, LIMITS.cellSize),
}

/** Reports each bad setting, and uses its default. */
export function readSettings(given: NavMeshSettings, report: Report): BuildSettings {
  const settings = readProps<BuildSettings>(RULES, given, report)
  const finest = finestCell(settings.agentRadius)
  if (settings.cellSize > 0 && settings.cellSize < finest) {
    report(`cellSize ${settings.cellSize}, which is too fine for its agentRadius. Give ${finest} or more.`)
    settings.cellSize = 0
  }
  settings.cellSize ||= settings.agentRadius / 2
  return settings
}
