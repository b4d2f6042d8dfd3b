import type { Command } from './command.js'
import { linesOf } from './file-kind.js'
import { openFile } from './file-kinds.js'
import { sentenceOf } from './files.js'
import { COMPONENTS_FLAG, loadGameModule } from './game-module.js'
import { section, sizeOf, table } from './terminal.js'

export const INSPECT: Command = {
  name: 'inspect',
  summary: 'Show what is in a file',
  operands: {
    FILE: 'A model (glTF, GLB, FBX, OBJ or DirectX .x), a navigation graph, a level, scene settings or a world',
  },
  flags: { json: 'Print one JSON object, for other programs', ...COMPONENTS_FLAG },
  notes: [
    'The file is read as a game reads it: in metres, with +Y up.',
    'A file that cannot be read gets a message on standard error, and exit code 1.',
  ],
  examples: ['knight.fbx', 'halls.lua --json', 'hall.xml --json'],

  async run([path], flags, terminal) {
    const game = await loadGameModule(flags)
    try {
      const { kind, input, warnings } = await openFile(path, game)
      const size = sizeOf(input.data.byteLength)
      const { json, title, lines } = await kind.inspect(input)
      if (flags.has('json')) {
        for (const warning of warnings) terminal.complain(`Warning: "${path}": ${warning}`)
        terminal.print(JSON.stringify(json))
      } else {
        const warned = section('Warnings', table([...warnings].map((warning) => [warning])))
        terminal.print([`${path}: ${title}, ${size}`, ...lines, ...warned])
      }
      return true
    } catch (error) {
      terminal.complain([`Could not read "${path}": ${sentenceOf(error)}`, ...linesOf(error)])
      return false
    }
  },
}
