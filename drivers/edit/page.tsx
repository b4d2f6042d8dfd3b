import { createRoot } from 'react-dom/client'
import type { LevelComponents } from '../../components/level/use-kit.js'
import { Editor } from '../../editor/editor.js'
import { toError } from '../../src/formats/describe.js'
import { componentsOf, type GameParts } from './game-parts.js'
import type { PageSettings } from './protocol.js'
import { serverFiles } from './server-files.js'

/** Starts the page. The game's module is loaded apart from it, so that one which throws can be told of. */
export async function showEditor(builtIn: LevelComponents, loadGame?: () => Promise<GameParts>): Promise<void> {
  const holder = document.getElementById('editor')!
  const { src, project, module } = JSON.parse(holder.dataset.settings!) as PageSettings
  const root = createRoot(holder)
  try {
    const game = (await loadGame?.()) ?? { components: {} }
    const components = { ...builtIn, ...componentsOf(game) }
    root.render(
      <Editor src={src} files={serverFiles(project)} components={components} shaders={game.shaders}>
        {game.Player && <game.Player />}
      </Editor>,
    )
  } catch (error) {
    root.render(
      <main role="alert">
        <h1>{module} could not be loaded</h1>
        <pre>{toError(error).message}</pre>
        <p>Mend it, and reload this page. Unsaved edits are kept.</p>
      </main>,
    )
  }
}
