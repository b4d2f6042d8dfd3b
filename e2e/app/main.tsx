import { Game } from 'footlight'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { Scene } from './scene.js'

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <Game seed={1}>
      <Scene />
    </Game>
  </StrictMode>,
)
