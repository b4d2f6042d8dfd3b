import { Actor, Game, Light } from 'footlight'
import { createRoot } from 'react-dom/client'

createRoot(document.body).render(
  <Game>
    <Light position={[2, 3, 4]} intensity={40} />
    <Actor shape="box" />
  </Game>,
)
