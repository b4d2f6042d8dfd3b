import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { Heist } from './heist.js'

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <Heist />
  </StrictMode>,
)
