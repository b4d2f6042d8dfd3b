import { flushSync } from '@react-three/fiber'
import {
  StrictMode,
  use,
  useLayoutEffect,
  useState,
  type CSSProperties,
  type ReactElement,
  type ReactNode,
} from 'react'
import { HudContext } from '../../hooks/hud-context.js'
import { Ancestors, type Ancestry } from '../../hooks/react-contexts.js'
import { useEngine } from '../../hooks/use-engine.js'
import { useLifetime } from '../../hooks/use-lifetime.js'
import { SceneBoundary } from '../scene-boundary.js'
import { HudLayer, type Sheet } from './layer.js'
import { classes } from './styles.js'

export interface HudProps {
  /** For the element that covers the canvas and holds the children. */
  className?: string
  /** For the same element. It may set the theme's variables, such as `--hud-accent`. */
  style?: CSSProperties & Record<`--${string}`, string | number>
  /** Any DOM. */
  children?: ReactNode
}

const nothing = (): void => {}
/** A field whose value is the scene's state must have it back before its event ends, or the caret jumps. */
const flushScene = (): void => flushSync(nothing)

function Bridge({ contexts, strict, className, style, children }: HudProps & Ancestry): null {
  const engine = useEngine()
  const [sheet] = useState<Sheet>({ node: null, shown: false })
  let node = (
    <HudContext value="hud">
      <div className={classes('fl-hud', className)} style={style} onChange={flushScene}>
        <SceneBoundary
          onWaiting={nothing}
          onCrash={(error) => engine.log.error('The HUD threw while rendering', error)}
        >
          {children}
        </SceneBoundary>
      </div>
    </HudContext>
  )
  for (const Context of contexts) node = <Context value={use(Context)}>{node}</Context>
  if (strict) node = <StrictMode>{node}</StrictMode>

  useLifetime(() => engine.system(HudLayer).add(sheet), [engine, sheet])
  useLayoutEffect(() => {
    Object.assign(sheet, { node, shown: true })
    engine.system(HudLayer).update()
  })
  // Suspense undoes this when it hides the scene round it.
  useLayoutEffect(
    () => () => {
      sheet.shown = false
      engine.system(HudLayer).update()
    },
    [engine, sheet],
  )
  return null
}

/** Puts DOM over the canvas, from anywhere in the scene. The engine's hooks and the scene's contexts work inside. */
export function Hud(props: HudProps): ReactElement {
  return <Ancestors>{(ancestry) => <Bridge {...props} {...ancestry} />}</Ancestors>
}
