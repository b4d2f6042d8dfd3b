import { Actor, type ActorProps } from 'footlight'
import type { ReactElement, ReactNode } from 'react'
import { useKit, type Kit } from './kit.js'
import type { Triple } from './plan.js'

interface PieceProps extends Omit<ActorProps, 'geometry' | 'material'> {
  /** One of the kit's geometries. Default: a box of `size`. */
  form?: keyof Kit['geometries']
  /** One of the kit's materials. Default dressed stone. */
  of?: keyof Kit['materials']
}

/** Something that is only looked at. */
export function Decor({ form, of = 'dressed', ...props }: PieceProps): ReactElement {
  const { geometries, materials } = useKit()
  const source = form ? { geometry: geometries[form] } : { shape: 'box' as const }
  return <Actor static {...source} material={materials[of]} {...props} />
}

const ROUNDED: PieceProps['form'][] = ['shaft', 'barrel', 'brazier']

/** Something that stands in the way. It has the tag `solid`. */
export function Solid(props: PieceProps): ReactElement {
  return <Decor tags={['solid']} body={props.form && ROUNDED.includes(props.form) ? 'hull' : 'box'} {...props} />
}

/** Puts its children at a place, turned by `yaw` radians. */
export function At({
  x = 0,
  y = 0,
  z = 0,
  yaw = 0,
  children,
}: Partial<Record<'x' | 'y' | 'z' | 'yaw', number>> & { children: ReactNode }): ReactElement {
  const position: Triple = [x, y, z]
  return (
    <Actor static position={position} rotation={[0, yaw, 0]}>
      {children}
    </Actor>
  )
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index))
}
