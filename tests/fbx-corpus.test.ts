import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Box3, Triangle, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { corpus, expectedModels, readModelFile, withCorpus } from './corpus.js'
import { meshesOf, poseAt, triangleCount, worldPoints } from './fbx-kit.js'

const models = expectedModels('fbx/').filter(([path]) => path.endsWith('.fbx') && !path.includes('6100'))
const read = (path) => readModelFile(join(corpus, path))

function expectBounds(points, { min, max }, share) {
  const box = new Box3().setFromPoints(points)
  const longest = Math.max(...max.map((value, axis) => value - min[axis]))
  const errors = [...box.min, ...box.max].map((value, i) => Math.abs(value - [...min, ...max][i]))
  expect(Math.max(...errors) / longest).toBeLessThan(share)
}

function expectReference(points, { reference, referenceScale, referenceUp }) {
  const wanted = [...readFileSync(join(corpus, reference), 'utf8').matchAll(/^v +(\S+) (\S+) (\S+)/gm)].map((match) => {
    const [x, y, z] = match.slice(1).map((text) => Number(text) * referenceScale)
    return referenceUp === 'z' ? new Vector3(x, z, -y) : new Vector3(x, y, z)
  })
  const longest = Math.max(...new Box3().setFromPoints(wanted).getSize(new Vector3()))
  const furthest = (from, to) => Math.max(...from.map((a) => Math.min(...to.map((b) => a.distanceTo(b)))))
  expect(Math.max(furthest(points, wanted), furthest(wanted, points)) / longest).toBeLessThan(1e-3)
}

withCorpus('FBX files from Maya, Blender and 3ds Max', () => {
  test.each(models)('%s has the expected triangles, bounds, skin and clips', async (path, expected) => {
    const { scene, clips } = await read(path)
    expect(triangleCount(scene)).toBe(expected.triangles)
    expectBounds(worldPoints(scene, false), expected.bounds, 1e-4)
    expectBounds(worldPoints(scene), expected.posedBounds ?? expected.bounds, 1e-3)
    expect(meshesOf(scene).some((mesh) => mesh.isSkinnedMesh)).toBe(expected.skinned)
    expect(clips).toHaveLength(expected.clips)
    for (const track of clips.flatMap((clip) => clip.tracks)) expect(track.times[0]).toBe(0)
  })

  test.each(models)('%s is wound as its normals point', async (path) => {
    let [agreeing, all] = [0, 0]
    for (const { geometry } of meshesOf((await read(path)).scene)) {
      const { index, attributes } = geometry
      for (let i = 0; i < index.count; i += 3, all++) {
        const corners = [0, 1, 2].map((corner) => index.getX(i + corner))
        const face = new Triangle().setFromAttributeAndIndices(attributes.position, ...corners).getNormal(new Vector3())
        const normals = new Triangle().setFromAttributeAndIndices(attributes.normal, ...corners)
        if (face.dot(normals.getMidpoint(new Vector3())) >= 0) agreeing++
      }
    }
    expect(agreeing / all).toBeGreaterThan(0.99)
  })

  const poses = models.flatMap(([path, { poses: list = [] }]) => list.map((pose) => [path, pose.reference, pose]))
  test.each(poses)('%s is posed as %s, vertex by vertex', async (path, _, pose) => {
    const points = worldPoints(poseAt(await read(path), pose.clip, pose.time - pose.clipStart))
    expectBounds(points, pose.bounds, 1e-3)
    expectReference(points, pose)
  })

  test.each([
    ['maya_cube_7500_ascii', 'maya_cube', 0.01, 'y'],
    ['maya_cube_7500_binary', 'maya_cube', 0.01, 'y'],
    ['maya_pivots_7500_ascii', 'maya_pivots', 0.01, 'y'],
    ['max_geometry_transform_7700_binary', 'max_geometry_transform', 0.0254, 'z'],
  ])('%s has the vertices of its OBJ export', async (name, obj, referenceScale, referenceUp) => {
    const { scene } = await read(`fbx/ufbx/${name}.fbx`)
    expectReference(worldPoints(scene), { reference: `fbx/ufbx/reference/${obj}.obj`, referenceScale, referenceUp })
  })

  test('FBX 6 is refused with its version and what to do', async () => {
    await expect(read('fbx/ufbx/maya_cube_6100_ascii.fbx')).rejects.toThrow(/FBX 6\.1 \(version 6100\).*Re-export/)
  })

  test('embedded textures need no files and no DOM', async () => {
    const { scene, warnings } = await read('fbx/ufbx/blender_293_embedded_textures_7400_binary.fbx')
    expect(meshesOf(scene)[0].material.map.image.width).toBeGreaterThan(0)
    expect(warnings).toEqual([])
  })

  test('instances share their geometry', async () => {
    const meshes = meshesOf((await read('fbx/ufbx/blender_293_instancing_7400_binary.fbx')).scene)
    expect([meshes.length, new Set(meshes.map((mesh) => mesh.geometry)).size]).toEqual([8, 1])
  })

  test("Blender's bones are in metres, not scaled by 100", async () => {
    const { scene } = await read('fbx/ufbx/blender_279_sausage_7400_binary.fbx')
    for (const bone of meshesOf(scene)[0].skeleton.bones) expect(bone.getWorldScale(new Vector3()).x).toBeCloseTo(1, 3)
  })
})
