import type { ModelReader } from '../model.js'

export const readFbx: ModelReader = () => Promise.reject(new Error('this format cannot be read. Export it as GLB'))
