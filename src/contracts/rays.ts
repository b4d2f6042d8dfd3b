import type { Mesh, Object3D, Vector3 } from 'three'

/** An object, or a React ref to one. */
export type ObjectOrRef = Object3D | { readonly current: Object3D | null | undefined }

/** An actor's name, an object, or a ref to one. */
export type NameOrObject = string | ObjectOrRef

export interface RayOptions {
  /** How far the ray reaches, in metres. Default unlimited. */
  range?: number
  /** What it passes through, with all that is inside: names, objects or refs. Default none. */
  exclude?: NameOrObject | readonly (NameOrObject | null | undefined)[] | null
  /** Returns false for what it should pass through. It is called in no fixed order, so keep it free of effects. */
  filter?: (actor: Object3D, mesh: Mesh, instanceId: number | undefined) => boolean
}

/** Rays against what is drawn, for those who need only know how far they get. */
export interface Rays {
  /** The distance to the first surface along a direction of unit length, or Infinity when there is none in range. */
  distance(origin: Vector3, direction: Vector3, options: RayOptions): number
  /** Runs `work` with the scene brought up to date once, and not for each ray. Nothing may move meanwhile. */
  together(work: () => void): void
}

export const Rays: { readonly name: string; readonly service?: Rays } = { name: 'rays' }
