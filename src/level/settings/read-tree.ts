import type { Problems } from '../../formats/lua/problems.js'
import { didYouMean } from '../../formats/near-names.js'
import type { SettingsLists } from '../../formats/scene-settings/parse-settings.js'
import { createIds, createPlaces } from '../read-nodes.js'
import type { LevelNode, LevelTree } from '../tree.js'
import { ACTOR_KEYS, readActors, shaderName, type ShaderMaterials } from './actors.js'
import { LIGHT_KEYS, readLights } from './lights.js'
import { Columns } from './lists.js'

export const SCENE_KEYS: readonly string[] = [...ACTOR_KEYS, ...LIGHT_KEYS]

/** Actors, then lights. It yields after each. */
export function* readSettingsTree(
  lists: SettingsLists,
  problems: Problems,
  { file, shaders }: { file: string; shaders?: ShaderMaterials },
): Generator<void, LevelTree> {
  // A key of the game's own may be near one whose list is complete.
  const wanting = [ACTOR_KEYS, LIGHT_KEYS].flatMap((keys) => {
    const lengths = keys.map((key) => lists.get(key)?.length ?? 0)
    return keys.filter((_, i) => lengths[i] < Math.max(1, ...lengths))
  })
  for (const [key, [first]] of lists) {
    if (SCENE_KEYS.includes(key) || !/^[al]/.test(key) || !problems.takesWarnings) continue
    const near = didYouMean(key, wanting)
    if (near) problems.warn(first.start, `{${key}} is kept, but has no effect on the scene. ${near}`)
  }

  const [idOf, placeOf] = [createIds(), createPlaces(file, problems.text)]
  const nodes: LevelNode[] = []
  function* add(type: string, { rows }: Columns, all: Iterable<Record<string, unknown> | undefined>): Generator<void> {
    let row = 0
    for (const props of all) {
      if (props) nodes.push({ id: idOf(type, props, ''), type, props, children: [], place: placeOf(rows[row].start) })
      row++
      yield
    }
  }

  const [actors, lights] = [ACTOR_KEYS, LIGHT_KEYS].map((keys) => new Columns(lists, keys, problems))
  const written = new Set(lists.get('actorshader')?.map(({ text }) => text))
  const shadows = [...written].some((text) => shaderName(text).includes('shadowcube'))
  yield* add('Actor', actors, readActors(actors, problems, shaders))
  yield* add('Light', lights, readLights(lights, shadows))
  return { nodes }
}
