export interface Glyph {
  /** SVG path data, to be stroked, within 6 px of its origin. */
  readonly path: string
  readonly color: string
}

const circle = (radius: number, y = 0): string =>
  `M${-radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`

const CAMERA = { path: 'M-6 -3.5h8v7h-8zM2 0l4 -3v6z', color: '#c9b6ff' }
const WAVES = 'M-4 5q-2 -2.5 0 -5t0 -5M0 5q-2 -2.5 0 -5t0 -5M4 5q-2 -2.5 0 -5t0 -5'

/** The markers of the components that draw no mesh. */
export const GLYPHS: Readonly<Record<string, Glyph>> = {
  Light: { path: 'M-2 2.5c0 -1.5 -2 -2 -2 -4.5a4 4 0 0 1 8 0c0 2.5 -2 3 -2 4.5zM-1.5 5.5h3', color: '#ffd766' },
  Emitter: {
    path: 'M0 -6c.5 3 4 4.5 4 8a4 4 0 0 1 -8 0c0 -1.5 1 -2.5 1.5 -3.5l1 1.5c1 -1.5 1.5 -3.5 1.5 -6z',
    color: '#ff9d5c',
  },
  HeatHaze: { path: WAVES, color: '#ff9d5c' },
  LensFlare: { path: 'M0 -6l1.5 4.5l4.5 1.5l-4.5 1.5l-1.5 4.5l-1.5 -4.5l-4.5 -1.5l4.5 -1.5z', color: '#ffd766' },
  Sound: { path: 'M-5.5 -2h2.5l3 -3v10l-3 -3h-2.5zM3 -3q3 3 0 6', color: '#7fd6ff' },
  Trigger: { path: 'M-5 -2v-3h3M2 -5h3v3M5 2v3h-3M-2 5h-3v-3', color: '#7ee2a0' },
  NavObstacle: { path: `${circle(5)}M-3.5 3.5l7 -7`, color: '#6fe0d0' },
  NavAgent: { path: `${circle(2, -3.5)}M-4 5.5v-1.5a4 3.5 0 0 1 8 0v1.5`, color: '#6fe0d0' },
  NavLink: { path: 'M-5 4q4 -14 10 0M5 4l-3 -1M5 4l1 -3', color: '#6fe0d0' },
  CinematicCamera: CAMERA,
  ThirdPersonCamera: CAMERA,
  TopDownCamera: CAMERA,
}

/** For an `<Actor>` that only holds others. */
export const GROUP: Glyph = { path: 'M0 1v-6.5M0 1l5.5 3.5M0 1l-5.5 3.5', color: '#c8ccd4' }
/** For a game's own component that draws nothing. */
export const OWN: Glyph = { path: 'M0 -5.5l5.5 5.5l-5.5 5.5l-5.5 -5.5z', color: '#f59bd4' }
export const BROKEN: Glyph = { path: 'M0 -5v6M0 4v1', color: '#ff6b6b' }
