export interface NavMeshSettings {
  /** How far the mesh keeps from walls and drops, in metres. Default 0.3. */
  agentRadius?: number
  /** The least headroom, in metres. Default 1.8. */
  agentHeight?: number
  /** The highest step that agents climb, in metres. Default 0.4. */
  stepHeight?: number
  /** The steepest slope that agents walk, in radians. Default π/4. */
  maxSlope?: number
  /** The width of the cells in which the level is measured, in metres. Default: half of `agentRadius`. */
  cellSize?: number
}

export type BuildSettings = Required<NavMeshSettings>

/** In the order in which a file has them. */
export const LIMITS = {
  agentRadius: [0.02, 50],
  agentHeight: [0.05, 100],
  stepHeight: [0, 50],
  maxSlope: [0, 1.5],
  cellSize: [0.01, 25],
} as const

export const SETTING_NAMES = Object.keys(LIMITS) as (keyof BuildSettings)[]

/** The least `cellSize`. Each tile is built with a margin of the radius, so this bounds its size. */
export const finestCell = (agentRadius: number): number => agentRadius / 16
