import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { validateBytes } from 'gltf-validator'
import { AnimationMixer, LoopOnce, Vector3 } from 'three'
import { expect, onTestFinished } from 'vitest'
import { runCli } from '../src/cli/run-cli.js'
import { readModelFile } from './corpus.js'

export const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n'

const loadBaker = async () => (await import('../drivers/bake/bake-level.js')).bakeLevel
const loadEditor = async () => (await import('../drivers/edit/serve-editor.js')).serveEditor

export async function footlight(...args) {
  const result = { out: '', err: '' }
  const stream = (name) => ({ write: (text) => (result[name] += text) })
  return Object.assign(result, { code: await runCli(args, stream('out'), stream('err'), loadBaker, loadEditor) })
}

/** A folder with these files, for the length of a test. Gives a function from a name to its path. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'footlight-cli-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
  return (name = '') => join(folder, name)
}

export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => name.replaceAll('\\', '/'))
    .toSorted((a, b) => (a < b ? -1 : 1))

export async function inspected(path) {
  const { code, out, err } = await footlight('inspect', path, '--json')
  expect(code, err).toBe(0)
  return JSON.parse(out)
}

/** Checks a GLB with Khronos's validator, which is given no other file, and gives its JSON. */
export async function expectValid(bytes) {
  const { issues } = await validateBytes(new Uint8Array(bytes), { writeTimestamp: false, maxIssues: 0 })
  expect(issues.messages.filter(({ severity }) => severity === 0).slice(0, 3)).toEqual([])
  const file = Buffer.from(bytes)
  const text = file.toString('utf8', 20, 20 + file.readUInt32LE(12))
  expect(text).not.toMatch(/"uri"|_compression"/)
  return JSON.parse(text)
}

function meshesOf(scene) {
  const meshes = []
  scene.traverse((node) => node.geometry?.attributes.position?.count && meshes.push(node))
  return meshes.toSorted((a, b) => a.name.localeCompare(b.name))
}

/** Some corners of every mesh in the world, as three skins and morphs them. */
function corners({ scene }, clip, time) {
  const mixer = new AnimationMixer(scene)
  if (clip) {
    mixer.clipAction(clip).setLoop(LoopOnce).play().clampWhenFinished = true
    mixer.update(time)
  }
  scene.updateMatrixWorld(true)
  const points = meshesOf(scene).flatMap((mesh) => {
    const { index, attributes } = mesh.geometry
    const { count } = index ?? attributes.position
    return Array.from({ length: Math.min(count, 100) }, (_, i) => {
      const corner = Math.floor((i * count) / Math.min(count, 100))
      const vertex = index ? index.getX(corner) : corner
      const point = new Vector3().fromBufferAttribute(attributes.position, vertex)
      return mesh.localToWorld(mesh.isMesh ? mesh.getVertexPosition(vertex, point) : point)
    })
  })
  mixer.stopAllAction()
  return points
}

export function expectSamePoses(before, after) {
  expect(after.clips.map(({ name }) => name)).toEqual(before.clips.map(({ name }) => name))
  const moments = before.clips
    .slice(0, 4)
    .flatMap(({ duration }, i) => [0, 0.37, 1].map((part) => [i, part * duration]))
  for (const [i, time] of [[-1, 0], ...moments]) {
    const [was, is] = [before, after].map((model) => corners(model, model.clips[i], time))
    expect(is.length).toBe(was.length)
    const reach = Math.max(...was.map((point) => point.length()))
    const drift = Math.max(...was.map((point, n) => point.distanceTo(is[n])))
    expect(drift, `clip ${i} at ${time} s`).toBeLessThan(reach * 1e-4)
  }
  before.clips.forEach(({ duration }, i) => expect(after.clips[i].duration).toBeCloseTo(duration, 4))
}

/** Changes with any value, and with their order. */
function sumOf(uv) {
  let sum = 0
  for (let i = 0; i < (uv?.count ?? 0); i++) sum += (uv.getX(i) + uv.getY(i) * 3) * (i + 1)
  return sum
}

const looks = ({ scene }) =>
  meshesOf(scene).map(({ material, geometry: { attributes } }) => ({
    uvs: material.map && sumOf(attributes.uv),
    color: material.color.getHexString(),
    transparent: material.transparent,
    vertexColors: material.vertexColors,
    maps: [material.map, material.normalMap ?? material.bumpMap, material.emissiveMap].map(
      (map) => map && [map.image.width, map.image.height],
    ),
  }))

/** Converts a file, and checks that the result is valid and that it looks and moves as the original does. */
export async function expectFaithful(from, to) {
  const { code, err } = await footlight('convert', from, to)
  expect(code, err).toBe(0)
  const json = await expectValid(readFileSync(to))
  const [before, after] = [await readModelFile(from), await readModelFile(to)]
  expect(after.warnings).toEqual([])
  expect(looks(after)).toEqual(looks(before))
  expectSamePoses(before, after)
  return { json, before, after }
}
