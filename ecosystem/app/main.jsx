import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { Play } from './play.jsx'

createRoot(document.getElementById('root')).render(
  <StrictMode>
    <Play base={import.meta.env.BASE_URL} />
  </StrictMode>,
)
