import type { Box3, Object3D } from 'three'

/** Which lights reach a place. */
export interface LightQuery {
  /** The shining lights that reach into a box in world space, strongest there first. */
  touching(bounds: Box3): Object3D[]
}

export const LightQuery: { readonly name: string; readonly service?: LightQuery } = { name: 'lights' }
