import { parseX } from '../../formats/x/parse-x.js'
import { inStages } from '../in-stages.js'
import { ModelFiles } from '../model-files.js'
import type { ModelReader } from '../model.js'
import { atOnce } from '../pace.js'
import { Clips } from './clips.js'
import { Frames } from './frames.js'
import { Materials } from './materials.js'
import { Meshes } from './meshes.js'
import { Report } from './report.js'

/** Reads DirectX .x, which is left-handed and has no unit: Z is negated, and a unit is taken as a metre. */
export const readX: ModelReader = async (data, source) => {
  const { pace = atOnce } = source
  const file = await inStages(parseX(new Uint8Array(data)), source.pace, true)
  const report = new Report(file.places, source)
  const { notFiniteAt } = file.places
  if (notFiniteAt >= 0) report.warn('a number is not finite. All such are read as 0', { at: notFiniteAt })
  for (const object of file.unread)
    report.warn(`a ${object.template} is left out. Export plain meshes and uncompressed keys`, object)
  const frames = await pace(() => new Frames(file, report))
  const clips = await inStages(new Clips(file, frames, report).read(), source.pace)
  const materials = new Materials(new ModelFiles(source))
  const meshes = new Meshes(frames, materials, report)
  for (const placement of frames.placements)
    for (const mesh of placement.meshes) await inStages(meshes.add(mesh, placement), source.pace)
  await materials.loaded()
  frames.scene.updateMatrixWorld()
  return { scene: frames.scene, clips }
}
