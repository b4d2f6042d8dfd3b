import { readFileSync } from 'node:fs'
import { Vector3 } from 'three'

export const compressed = (name) => readFileSync(new URL(`compressed/${name}`, import.meta.url))

/** A GLB as `{ json, bin }`. */
export function split(glb) {
  const end = 20 + glb.readUInt32LE(12)
  return { json: JSON.parse(glb.toString('utf8', 20, end)), bin: Buffer.from(glb.subarray(end + 8)) }
}

export function join({ json, bin }) {
  const written = JSON.stringify(json)
  const text = Buffer.from(written.padEnd(Math.ceil(written.length / 4) * 4))
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer)
  const header = words(0x46546c67, 2, 28 + text.length + bin.length, text.length, 0x4e4f534a)
  return Buffer.concat([header, text, words(bin.length, 0x004e4942), bin])
}

/** One of the knots, after `edit(json, bin)`. */
export function edited(name, edit) {
  const parts = split(compressed(`${name}.glb`))
  edit(parts.json, parts.bin)
  return join(parts)
}

export const meshesOf = (scene) => scene.getObjectsByProperty('isMesh', true)

/** Each triangle of a model, as the values of one attribute at its three corners. */
export const trianglesOf = (scene, name = 'position') =>
  meshesOf(scene).flatMap(({ geometry: { index, attributes } }) => {
    const values = attributes[name]
    const at = (i) => new Vector3(...[0, 1, 2].map((c) => (c < values.itemSize ? values.getComponent(i, c) : 0)))
    return Array.from({ length: (index ?? values).count / 3 }, (_, t) =>
      [0, 1, 2].map((corner) => at(index?.getX(t * 3 + corner) ?? t * 3 + corner)),
    )
  })
