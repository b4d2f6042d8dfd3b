import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { BUILT_IN } from '../src/level/descriptions/built-in.js'
import { fieldsOf } from './prop-scenes.js'

const PAGES = {
  actors: ['Actor', 'Actors'],
  animation: ['Actor', 'Attach', 'Bone', 'SkeletonView'],
  reflections: ['Actor'],
  physics: ['Actor', 'Actors', 'Physics', 'Trigger', 'Joint'],
  lights: ['Light'],
  lightmaps: ['Lightmap'],
  particles: ['Emitter'],
  sky: ['Skybox', 'Clouds', 'LensFlare'],
  distortion: ['HeatHaze', 'ScreenDistort'],
  sound: ['Sound', 'SoundGroup'],
  cameras: ['CinematicCamera', 'ThirdPersonCamera', 'TopDownCamera'],
  navigation: ['NavGraph', 'NavAgent'],
  navmesh: ['NavMesh', 'NavLink', 'NavObstacle'],
  levels: ['Level'],
}
const AS_IN_THREE = /^(name|tags|visible|position|rotation|scale)$/

/** The names and defaults of each row, in the tables whose second column is "Default". */
const rowsOf = (page) =>
  (page.match(/^\|[^|\n]*\| Default .*\n(\|.*\n)+/gm) ?? [])
    .flatMap((table) => table.split('\n').slice(2, -1))
    .map((row) => row.split('|').slice(1, 3))

function spellings(value) {
  if (Array.isArray(value)) return [`[${value.join(', ')}]`, ...(new Set(value).size === 1 ? spellings(value[0]) : [])]
  if (typeof value !== 'number') return [String(value)]
  return [value.toLocaleString('en'), String(value), `π/${Math.PI / value}`, `2π/${(2 * Math.PI) / value}`]
}

const valuesIn = (cell) => cell.match(/\[.*?\]|2?π\/\d|-?\d+(?:,\d{3}|\.\d+)?|[a-z]+/g) ?? []

test.each(Object.keys(BUILT_IN))(
  "the manual has each prop of <%s>, and its tables give the comments' defaults",
  (type) => {
    const text = Object.keys(PAGES)
      .filter((page) => PAGES[page].includes(type))
      .map((page) => readFileSync(`docs/${page}.md`, 'utf8'))
      .join('\n')
    const rows = rowsOf(text)
    for (const [name, field] of fieldsOf(type)) {
      const key = name.split('.').at(-1)
      if (AS_IN_THREE.test(key)) continue
      expect.soft(new RegExp(`\`[^\`\n]*\\b${key}\\b[^\`\n]*\`| ${key}=`).test(text), `${name} is named`).toBe(true)
      const cells = rows.filter(([names]) => names.includes(`\`${key}\``)).map(([, cell]) => cell)
      if (field.default === undefined || cells.length === 0) continue
      const agrees = cells.flatMap(valuesIn).some((value) => spellings(field.default).includes(value))
      expect.soft(agrees, `${name} is ${field.default}, not ${cells.join().replaceAll(/ +/g, ' ')}`).toBe(true)
    }
  },
)
