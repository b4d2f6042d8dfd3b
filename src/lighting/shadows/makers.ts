// One chunk, which a game fetches when a light first asks for a shadow.
export { StencilShadows } from '../stencil/stencil-shadows.js'
export { ShadowAtlas } from './atlas.js'
export { Casters } from './casters.js'
export { SunShadow } from './sun-shadow.js'
