import { Actor, Actors, Light, Lightmap } from 'footlight'
import { BoxGeometry, Group, MeshStandardMaterial, ObjectSpaceNormalMap, ShaderMaterial, Texture } from 'three'
import { expect, test } from 'vitest'
import { whyUnbatched } from '../src/diagnostics/why-unbatched.js'
import { play } from './play.js'

const morphing = new BoxGeometry()
morphing.morphAttributes.position = [morphing.attributes.position]
const objectNormals = new MeshStandardMaterial({ normalMap: new Texture(), normalMapType: ObjectSpaceNormalMap })
const instancing = new ShaderMaterial({ vertexShader: 'void main() { gl_Position = instanceMatrix[ 3 ]; }' })

interface Case {
  props?: object
  parent?: object
  change?: (mesh) => void
  says?: RegExp
}

const CASES: Record<string, Case> = {
  plain: {},
  'cut out': { props: { material: { alphaTest: 0.5 } } },
  'mirrored twice': { props: { scale: [-1, -1, 1] } },
  'a shader for instances': { props: { material: instancing } },
  refused: { props: { batch: false }, says: /^It has batch=\{false\}\. Remove/ },
  reflective: { props: { reflect: true }, says: /^It has reflect/ },
  glass: { props: { material: { opacity: 0.5 } }, says: /transparent.*alphaTest/ },
  'turned to glass': {
    props: { material: new MeshStandardMaterial() },
    change: (mesh) => (mesh.material.transparent = true),
    says: /transparent/,
  },
  normals: { props: { material: objectNormals }, says: /object space.*tangent space/ },
  shader: { props: { material: new ShaderMaterial() }, says: /instanceMatrix/ },
  morphs: { props: { shape: undefined, geometry: morphing }, says: /morph targets/ },
  ordered: { change: (mesh) => (mesh.renderOrder = 2), says: /renderOrder/ },
  layered: { change: (mesh) => mesh.layers.enable(3), says: /layers/ },
  unculled: { change: (mesh) => (mesh.frustumCulled = false), says: /frustumCulled/ },
  hooked: {
    props: {},
    change: (mesh) => Object.assign(mesh, { onBeforeRender() {}, castShadow: false }),
    says: /onBeforeRender/,
  },
  mirrored: { parent: { scale: [-1, 1, 1] }, says: /mirrored/ },
  sheared: { props: { rotation: [0, 0, 0.7] }, parent: { scale: [3, 1, 1] }, says: /sheared.*evenly/ },
  hidden: { parent: { visible: false }, says: /hidden/ },
  skinned: { props: { shape: undefined, model: '/guard.glb' }, says: /skinned/ },
}

/** The meshes that are drawn as one of several instances, from the scene itself. */
function sharing(scene): Set<object> {
  const cells = scene.getObjectsByProperty('isInstancedMesh', true).filter((cell) => cell.count > 1)
  return new Set(cells.flatMap((cell) => cell.instances.map(({ mesh }) => mesh)))
}

test('it gives a reason for exactly those actors that share no draw call, and the right one', async () => {
  const game = await play(
    Object.entries(CASES).map(([name, { props, parent }]) => (
      <group key={name} {...parent}>
        <Actor tags={[name]} shape="box" {...props} />
        <Actor tags={[name]} shape="box" {...props} />
      </group>
    )),
    { assets: 'stories/public' },
  )
  await game.step()
  const meshesOf = (actor) => actor.getObjectsByProperty('isMesh', true)
  for (const [name, { change }] of Object.entries(CASES))
    for (const actor of game.engine.tagged(name)) change?.(meshesOf(actor)[0])
  await game.step()
  const shared = sharing(game.scene)
  for (const [name, { says }] of Object.entries(CASES)) {
    const [actor] = game.engine.tagged(name)
    const why = whyUnbatched(actor)
    expect(why === undefined, name).toBe(meshesOf(actor).every((mesh) => shared.has(mesh)))
    expect(why ?? 'batched', name).toMatch(says ?? /^batched$/)
  }
})

test('following the fix removes the reason', async () => {
  const pair = (color: string, opacity: number) => (
    <>
      <Actor name="crate" shape="box" material={{ color, opacity }} />
      <Actor shape="box" material={{ color: 'red', opacity: 1 }} />
    </>
  )
  const game = await play(pair('blue', 0.5))
  const after = async (color: string, opacity: number) => {
    await game.rerender(pair(color, opacity))
    await game.step()
    return [whyUnbatched(game.actor('crate'))?.slice(0, 11), game.engine.stats.drawCalls]
  }
  expect(await after('blue', 0.5)).toEqual(['It is trans', 2])
  expect(await after('blue', 1)).toEqual(['It is alone', 2])
  expect(await after('red', 1)).toEqual([undefined, 1])
})

test('it names the mesh of a model, and explains what is not an actor with a look', async () => {
  const game = await play(
    <>
      <Actor name="lantern" model="/lantern.glb" />
      <Actor name="empty" />
      <Actors name="copies" shape="box" transforms={[[0, 0, 0]]} />
      <Lightmap texelDensity={1} rays={1} bounce={0} workers={0}>
        <Actor name="floor" static shape="plane" />
        <Light position={[0, 1, 0]} />
      </Lightmap>
    </>,
    { assets: 'stories/public' },
  )
  const [mesh] = game.actor('lantern').getObjectsByProperty('isMesh', true)
  Object.assign(mesh, { name: 'cage', renderOrder: 1 })
  await game.step()
  expect(whyUnbatched(game.actor('lantern'))).toMatch(/^Its mesh "cage" has its own renderOrder.*\n./)
  expect(whyUnbatched(game.actor('empty'))).toMatch(/draws nothing/)
  expect(whyUnbatched(game.actor('copies'))).toBeUndefined()
  expect(whyUnbatched(game.actor('floor'))).toMatch(/<Lightmap>/)
  expect(whyUnbatched(new Group())).toMatch(/not an actor/)
})
