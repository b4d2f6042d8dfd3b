import { Actor, Light } from 'footlight'
import type { ReactElement } from 'react'
import { file } from '../files.js'

/** A 0.6 m cube about its origin. */
export function CrateLook(): ReactElement {
  return (
    <Actor
      shape="box"
      size={0.6}
      material={{ map: file('models/crate.jpg'), normalMap: file('models/crate-normal.jpg') }}
    />
  )
}

/** 2 m wide and 3 m high, with its origin at the middle of its sill. */
export function DoorLook(): ReactElement {
  return <Actor model={file('models/door.gltf')} />
}

/** About 0.4 m long, about its origin. */
export function KeyLook(): ReactElement {
  return (
    <Actor model={file('models/key.gltf')}>
      <Light position={[0, 0.4, 0]} color="#ffd27a" intensity={1} range={2.5} />
    </Actor>
  )
}

/** The seal: about 0.5 m across, about its origin. */
export function PrizeLook(): ReactElement {
  return (
    <Actor model={file('models/seal.gltf')}>
      <Light position={[0, 0.3, 0.6]} color="#ffd27a" intensity={2} range={3} />
    </Actor>
  )
}
