import { describe } from '../../src/formats/describe.js'
import { KEY_CODES } from '../../src/input/key-codes.js'
import type { Engine } from '../../src/kernel/engine.js'

export const TABS = ['scene', 'tasks', 'frame', 'memory', 'overlays', 'log', 'replay'] as const
export type InspectorTab = (typeof TABS)[number]

export interface Settings {
  open: boolean
  tab: InspectorTab
  side: 'left' | 'right'
  dock: boolean
  width: number
  toggleKey: string | null
}

const DEFAULTS: Settings = { open: true, tab: 'scene', side: 'right', dock: true, width: 440, toggleKey: 'Backquote' }

/** The props with their defaults. One that is wrong is logged, and has its default. */
export function checkSettings(engine: Engine, props: Partial<Settings>): Settings {
  const read = <Name extends keyof Settings>(
    name: Name,
    isGood: (value: Settings[Name]) => boolean,
    wanted: string,
  ): Settings[Name] => {
    const value = props[name] as Settings[Name] | undefined
    if (value === undefined) return DEFAULTS[name]
    if (isGood(value)) return value
    engine.log.once('error', `<Inspector> has ${name} ${describe(value)}. Give ${wanted}.`)
    return DEFAULTS[name]
  }
  return {
    open: read('open', (open) => typeof open === 'boolean', 'true or false'),
    tab: read('tab', (tab) => TABS.includes(tab), `one of ${TABS.join(', ')}`),
    side: read('side', (side) => side === 'left' || side === 'right', 'left or right'),
    dock: read('dock', (dock) => typeof dock === 'boolean', 'true or false'),
    width: read('width', (width) => Number.isFinite(width) && width > 0, 'a number of pixels above 0'),
    toggleKey: read(
      'toggleKey',
      (key) => key === null || KEY_CODES.includes(key),
      'the code of a key, such as "KeyI" or "F9", or null',
    ),
  }
}
