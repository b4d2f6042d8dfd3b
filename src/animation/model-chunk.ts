// One chunk, which a game fetches with its first model or animation.
export { adjustMaterial } from '../render/adjust-material.js'
export { copyModel } from '../render/copy-model.js'
export { dressModel } from '../render/dress-model.js'
export { Animations } from './animations.js'
