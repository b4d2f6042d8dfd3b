import { spawn } from 'node:child_process'
import type { ServeEditor } from '../contracts/editor-server.js'
import { UsageError, type Command } from './command.js'

/** Loads what serves the editor. */
export type LoadEditor = () => Promise<ServeEditor>

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' }

function openBrowser(url: string): void {
  const opener = spawn(OPENERS[process.platform] ?? 'xdg-open', [url], { stdio: 'ignore', detached: true })
  // The address has been printed, which is all that a machine with no desktop can use.
  opener.on('error', () => {}).unref()
}

function portOf(text: string | undefined): number | undefined {
  if (text === undefined) return undefined
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text)
  throw new UsageError(`--port takes a number up to 65535, not "${text}".`)
}

export const editCommand = (load: LoadEditor): Command => ({
  name: 'edit',
  summary: 'Open a level in the editor',
  operands: { LEVEL: 'A level in XML, or scene settings. A new one is made when you save it' },
  flags: {
    'components MODULE': 'A module that exports the game’s own components. It may be TSX',
    'port N': 'Default 5180, or the next that is free',
    'no-open': 'Print the address, and open no browser',
  },
  notes: [
    'It serves this machine only, and keeps to the folder of the nearest package.json.',
    'It needs vite and @react-three/drei beside footlight.',
  ],
  examples: ['public/hall.xml', 'public/hall.xml --components src/components.tsx'],
  async run([level], flags, terminal) {
    const port = portOf(flags.get('port'))
    const warn = (message: string): void => terminal.complain(message.split('\n'))
    try {
      const server = await (await load())({ level, components: flags.get('components'), port, warn })
      terminal.print([`Editing ${level} at ${server.url}`, `It keeps to ${server.project}. Press Ctrl+C to stop.`])
      if (!flags.has('no-open')) openBrowser(server.url)
      await server.bundle()
      return true
    } catch (error) {
      warn((error as Error).message)
      return false
    }
  },
})
