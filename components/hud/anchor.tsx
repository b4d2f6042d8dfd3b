import type { ComponentProps, ReactElement } from 'react'
import { useInsideHud } from '../../hooks/hud-context.js'
import { useEngine } from '../../hooks/use-engine.js'
import { suggest } from '../../src/formats/near-names.js'
import { classes } from './styles.js'

const PLACES = [
  'top-left',
  'top',
  'top-right',
  'left',
  'center',
  'right',
  'bottom-left',
  'bottom',
  'bottom-right',
] as const
const ALIGNMENTS = ['flex-start', 'center', 'flex-end']

export interface AnchorProps extends ComponentProps<'div'> {
  /** The corner, edge or `center` of the view. Default `top-left`. */
  at?: (typeof PLACES)[number]
}

/** Stacks its children at a corner, an edge or the centre of the view. */
export function Anchor({ at = 'top-left', className, style, ...rest }: AnchorProps): ReactElement {
  useInsideHud('Anchor')
  const { log } = useEngine()
  if (!PLACES.includes(at)) log.once('error', `<Anchor> has no place "${at}". ${suggest(String(at), PLACES)}`)
  const place = Math.max(0, PLACES.indexOf(at))
  const alignment = { justifyContent: ALIGNMENTS[Math.floor(place / 3)], alignItems: ALIGNMENTS[place % 3] }
  return <div {...rest} className={classes('fl-anchor', className)} style={{ ...alignment, ...style }} />
}
