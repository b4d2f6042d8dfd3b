import { useContext, type ReactNode } from 'react'
import { BodiesContext } from '../../hooks/bodies-context.js'
import { useEngine } from '../../hooks/use-engine.js'

const OWN = 'give the <Level> components={{ Physics }}, with Physics from "footlight/physics"'

/** What `<Physics>` is in a level unless the game supplies the real one, whose peer it may not have installed. */
export function SharedPhysics({ children, ...settings }: { children?: ReactNode }): ReactNode {
  const { log } = useEngine()
  if (!useContext(BodiesContext))
    throw new Error(`<Physics> must come from the game. Put one round the level, or ${OWN}.`)
  const given = Object.keys(settings).join(', ')
  if (given)
    log.once('warn', `A level's <Physics> joins the one above it, so ${given} is not used. For its own, ${OWN}.`)
  return children
}
