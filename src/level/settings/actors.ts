import { describe } from '../../formats/describe.js'
import type { Problems } from '../../formats/lua/problems.js'
import { suggest } from '../../formats/near-names.js'
import type { MaterialDescription } from '../../render/material-description.js'
import { DEGREE } from '../xml/values.js'
import { defined, type Columns } from './lists.js'

/** The material for each shader that scene settings may name. Case, folder and extension are ignored. */
export type ShaderMaterials = Readonly<Record<string, MaterialDescription>>

export const ACTOR_KEYS = [
  'actor',
  'actorpos',
  'actorrot',
  'actorscale',
  'actorshader',
  'actordifftile',
  'actorbumptile',
]

const SHINY: MaterialDescription = { roughness: 0.3, specular: 1 }
const KNOWN_SHADERS = ['diffuse', 'specular', 'shadowcube']

export const shaderName = (path: string): string =>
  path
    .split(/[\\/]/)
    .at(-1)!
    .replace(/\.\w+$/, '')
    .toLowerCase()

const oneOrAll = (numbers: number[] | undefined): number | number[] | undefined =>
  numbers?.length === 1 ? numbers[0] : numbers

/** The props of each actor, or undefined for one that is left out. */
export function* readActors(
  columns: Columns,
  problems: Problems,
  shaders: ShaderMaterials = {},
): Generator<Record<string, unknown> | undefined, void> {
  const mapped = new Map(Object.entries(shaders).map(([name, material]) => [shaderName(name), material]))
  const names = new Map<string, string>()
  const warned = new Set<string>()

  function shaded(row: number): MaterialDescription | undefined {
    const entry = columns.entry('actorshader', row)
    if (!entry?.text) return undefined
    if (!names.has(entry.text)) names.set(entry.text, shaderName(entry.text))
    const name = names.get(entry.text)!
    if (mapped.has(name)) return mapped.get(name)
    if (problems.takesWarnings && !warned.has(name) && !KNOWN_SHADERS.some((known) => name.includes(known))) {
      warned.add(name)
      const near = suggest(name, [...KNOWN_SHADERS, ...mapped.keys()])
      problems.warn(
        entry.at,
        `the shader ${describe(entry.text)} is unknown, so the default is used. ${near} A game maps others with "shaders".`,
      )
    }
    return name.includes('specular') ? SHINY : undefined
  }

  for (let row = 0; row < columns.rows.length; row++) {
    const model = columns.entry('actor', row)
    const tiling = (key: string): unknown =>
      oneOrAll(columns.numbers(key, row, '1 number or 2', ({ length }) => length <= 2))
    const turn = columns.numbers('actorrot', row, 'pitch, yaw and roll in degrees', ({ length }) => length === 3)
    const material = {
      ...shaded(row),
      ...defined({ tiling: tiling('actordifftile'), normalTiling: tiling('actorbumptile') }),
    }
    const props = defined({
      model: model?.text.replaceAll('\\', '/'),
      position: columns.point('actorpos', row),
      rotation: turn && [0 - turn[0] * DEGREE, 0 - turn[1] * DEGREE, turn[2] * DEGREE, 'YXZ'],
      scale: oneOrAll(
        columns.numbers('actorscale', row, '1 number or 3', ({ length }) => length === 1 || length === 3),
      ),
      material: Object.keys(material).length > 0 ? material : undefined,
    })
    if (model?.text === '') columns.refuse('actor', model, 'Give the path of a model.')
    yield model?.text === '' ? undefined : props
  }
}
