import { Actor, Light, Lightmap } from 'footlight'
import { createElement, Fragment } from 'react'

export const all = (...children) => createElement(Fragment, null, ...children)
export const floor = <Actor name="floor" static shape="plane" size={[6, 6]} />
export const map = (children, props = {}) => (
  <Lightmap name="map" rays={16} workers={0} {...props}>
    {children}
  </Lightmap>
)
/** The scene of `lightmaps/version-1.lightmap`. */
export const corner = (props = {}, { x = 1, intensity = 10 } = {}) =>
  map(
    <>
      {floor}
      <Actor name="block" static shape="box" position={[x, 0.5, 0]} />
      <Light name="lamp" position={[-1, 2, 0]} intensity={intensity} />
    </>,
    { texelDensity: 3, ...props },
  )
