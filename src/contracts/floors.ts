import type { Vector3Like } from 'three'

/**
 * What may be missing under a point. `none`: nothing is. `any`: a level that is not there may be all the ground there is.
 * `higher`: the nearest level is on its way, and may have a floor above whatever is under the point now.
 */
export type MissingFloor = 'none' | 'any' | 'higher'

/** What streaming tells physics, so that nothing falls through a level that is not there. */
export interface Floors {
  /** `loose` is for bodies, which are left behind at any distance and do not bring a level in. */
  missingAt(point: Vector3Like, loose: boolean): MissingFloor
}

export const Floors: { readonly name: string; readonly service?: Floors } = { name: 'floors' }
