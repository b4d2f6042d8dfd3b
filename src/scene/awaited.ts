import { Object3D } from 'three'

/** Stands where something is on its way, so that a lightmap or a navmesh round it knows to wait. */
export class Awaited extends Object3D {}
