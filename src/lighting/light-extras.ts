// One chunk, which a game fetches when a light first flickers or has a slide.
export { flickerAt } from './flame.js'
export { Projection } from './projector/projection.js'
