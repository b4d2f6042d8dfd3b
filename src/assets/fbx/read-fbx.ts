import { describe } from '../../formats/describe.js'
import { parseFbx } from '../../formats/fbx/document.js'
import { frameRate, takesOf } from '../../formats/fbx/take.js'
import type { ModelReader } from '../model.js'
import { ClipMaker } from './clips.js'
import { Hierarchy } from './hierarchy.js'
import { Materials } from './materials.js'

/** A vertex that loses a smaller share of its weight moves much as it did. */
const NOTICEABLE_WEIGHT = 0.1

export const readFbx: ModelReader = async (data, source) => {
  const document = parseFbx(new Uint8Array(data))
  const takes = takesOf(document)
  const materials = new Materials(document, source)
  const { scene, nodes } = new Hierarchy(document, takes, materials)
  const maker = new ClipMaker([...nodes.values()], frameRate(document))
  const clips = takes.map((take) => maker.clip(take))

  const nurbs = document.objects.find(({ kind, type }) => kind === 'Geometry' && /^(Nurbs|.*Surface|Patch)$/.test(type))
  if (nurbs) source.warn('its NURBS and patch surfaces are left out. Convert them to polygons before exporting.')
  const heavy = [...nodes.values()].find(({ surface }) => (surface?.skin?.lost ?? 0) > NOTICEABLE_WEIGHT)
  if (heavy) {
    source.warn(
      `${describe(heavy.object.name)} has vertices with more than 4 bones, and only the strongest 4 are kept. ` +
        'Limit the influences to 4 before exporting.',
    )
  }
  await materials.loadTextures()
  return { scene, clips }
}
