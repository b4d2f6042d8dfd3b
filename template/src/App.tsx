// A font of the game's own, so that screenshots are the same on every machine.
import '@fontsource/inter/latin-400.css'
import '@fontsource/inter/latin-700.css'
import { Game } from 'footlight'
import { Scene } from './Scene'

export function App() {
  return (
    <Game seed={1} style={{ position: 'fixed', inset: 0, fontFamily: 'Inter, sans-serif' }}>
      <Scene />
    </Game>
  )
}
