import type { Camera, OrthographicCamera } from 'three'

/** How far ahead of a camera its view begins, in metres: 0, or less for an orthographic one whose near plane is behind it. */
export const viewStart = (camera: Camera): number => Math.min(0, (camera as Partial<OrthographicCamera>).near ?? 0)
