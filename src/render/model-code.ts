import type { Engine } from '../kernel/engine.js'
import type { Contract } from '../kernel/systems.js'
import type { adjustMaterial } from './adjust-material.js'
import type { copyModel } from './copy-model.js'
import type { dressModel } from './dress-model.js'

interface ModelDrawing {
  readonly copyModel: typeof copyModel
  readonly dressModel: typeof dressModel
  readonly adjustMaterial: typeof adjustMaterial
}

export const MODEL_CODE: Contract<ModelDrawing> = { name: 'model code' }

/** The code that only models need. No model arrives before it, so whoever has one may ask. */
export const modelCode = (engine: Engine): ModelDrawing => engine.systems.find(MODEL_CODE)!
