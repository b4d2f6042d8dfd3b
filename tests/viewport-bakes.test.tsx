import { readFileSync } from 'node:fs'
import { Actor, Light, Lightmap } from 'footlight'
import { NavMesh } from 'footlight/navmesh'
import { expect, onTestFinished, test, vi } from 'vitest'
import { PlayScene } from '../editor/view/play-scene.js'
import { logged, play } from './play.js'
import { edit } from './viewport-kit.js'

const WALL = { type: 'Actor', props: { shape: 'box', position: [-2, 0.5, 0], static: true } }
/** The scene of `lightmaps/version-1.lightmap`. */
const CORNER = `<Lightmap name="map" src="hall.lightmap">
  <Actor static="true" shape="plane" size="6" />
  <Actor name="block" static="true" shape="box" position="1 0.5 0" />
  <Light name="lamp" position="-1 2 0" intensity="10" />
</Lightmap>`

/** A baked level in the editor. `rest` lets a second pass, and gives the names of the bakes that are out of date. */
async function open(elements: string, files: object) {
  const editor = await edit(elements, { files })
  const { game, session, view } = editor
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true })
  onTestFinished(() => void vi.useRealTimers())
  const rest = async () => {
    view.settle()
    await game.engine.loaded()
    await vi.advanceTimersByTimeAsync(1000)
    return session.state.outdated.map((id) => session.node(id)!.props.name)
  }
  return { ...editor, rest }
}

const openCorner = (elements = CORNER) =>
  open(elements, { '/hall.lightmap': new Uint8Array(readFileSync('tests/lightmaps/version-1.lightmap')) })

test('a lightmap is out of date after any edit that the game would refuse, and an undo shows it again', async () => {
  const { game, session, node, rest } = await openCorner()
  const map = game.actor('map')
  const light = map.sample([0, 0, 1])
  for (const change of [
    () => session.add(WALL, { parent: node('map').id }),
    () => session.setProps(node('block').id, { position: [2, 0.5, 0] }),
    () => session.setProps(node('lamp').id, { color: 'red' }),
    () => session.remove([node('lamp').id]),
  ]) {
    change()
    expect([await rest(), map.state]).toEqual([['map'], 'live'])
    session.undo()
    expect([await rest(), map.state, map.sample([0, 0, 1])]).toEqual([[], 'baked', light])
  }
  session.add({ ...WALL, props: { shape: 'box' } }, { parent: node('map').id })
  expect([await rest(), map.state]).toEqual([[], 'baked'])
  expect([...logged(game), ...logged(game, 'warn')]).toEqual([])
})

test('a bake is compared when a drag has ended, and not for its steps or for a selection', async () => {
  const { game, session, node, select, rest } = await openCorner()
  const compare = vi.spyOn(game.actor('map'), 'compare')
  await rest()
  compare.mockClear()
  select('block')
  await rest()
  const drag = session.begin('Move')
  for (const x of [2, 3]) {
    session.setProps(node('block').id, { position: [x, 0.5, 0] })
    await rest()
  }
  expect(compare).not.toHaveBeenCalled()
  drag.end()
  expect([await rest(), compare.mock.calls.length]).toEqual([['map'], 1])
})

test('a lightmap that opens out of date is no error in the view or in Play, and a bake puts it right', async () => {
  const { game, session, files, rest } = await openCorner(CORNER.replace('1 0.5 0', '2 0.5 0'))
  expect(await rest()).toEqual(['map'])
  const played = await play(<PlayScene session={session} start={{ position: [0, 0, 0], yaw: 0 }} />)
  expect([played.actor('map').state, ...logged(played), ...logged(game)]).toEqual(['live'])
  const onBaked = (bake) => files.contents.set('/hall.lightmap', bake.toBytes())
  const bake = async () => {
    await play(
      <Lightmap texelDensity={1} workers={0} onBaked={onBaked}>
        <Actor static shape="plane" size={[6, 6]} />
        <Actor static shape="box" position={[2, 0.5, 0]} />
        <Light position={[-1, 2, 0]} intensity={10} />
      </Lightmap>,
    )
    return [{ kind: 'lightmap', url: '/hall.lightmap' }]
  }
  Object.assign(files, { bake })
  await session.bake('lightmap')
  expect([await rest(), game.actor('map').state]).toEqual([[], 'baked'])
})

test('a navmesh is out of date while a static actor is moved, turned, resized or added', async () => {
  const built = await play(
    <NavMesh name="mesh">
      <Actor static shape="plane" size={6} />
      <Actor static shape="box" size={[3, 1, 1]} position={[0, 0.5, 0]} />
    </NavMesh>,
  )
  const { game, session, node, rest } = await open(
    `<NavMesh name="mesh" src="hall.navmesh">
      <Actor static="true" shape="plane" size="6" />
      <Actor name="wall" static="true" shape="box" size="3 1 1" position="0 0.5 0" />
    </NavMesh>`,
    { '/hall.navmesh': built.actor('mesh').toBytes() },
  )
  for (const props of [{ position: [1, 0.5, 0] }, { rotation: [0, Math.PI / 2, 0] }, { size: [4, 1, 1] }]) {
    session.setProps(node('wall').id, props)
    expect(await rest()).toEqual(['mesh'])
    session.undo()
    expect(await rest()).toEqual([])
  }
  session.add(WALL, { parent: node('mesh').id })
  const played = await play(<PlayScene session={session} start={{ position: [0, 0, 0], yaw: 0 }} />)
  expect([await rest(), logged(game, 'warn'), logged(played, 'warn')]).toEqual([['mesh'], [], []])
})
