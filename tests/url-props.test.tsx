import { Actor, Lightmap, NavGraph, Skybox } from 'footlight'
import { createNavGraph } from 'footlight/core'
import { NavMesh } from 'footlight/navmesh'
import { expect, test } from 'vitest'
import { logged, play, quiet } from './play.js'

const floor = <Actor static shape="plane" size={4} />
const graph = createNavGraph([{ id: 1, position: [0, 0, 0], edges: [] }])
const SCENES = {
  Lightmap: (src) => (
    <Lightmap name="it" src={src} texelDensity={1} workers={0}>
      {floor}
    </Lightmap>
  ),
  NavMesh: (src) => (
    <NavMesh name="it" src={src}>
      {floor}
    </NavMesh>
  ),
  NavGraph: (src) => <NavGraph name="it" src={src} graph={src ? undefined : graph} />,
  Skybox: (src) => <Skybox name="it" src={src} />,
}

test.each(Object.entries(SCENES))(
  '<%s> takes a null src for none, and names one that is no URL',
  async (type, scene) => {
    const game = quiet(await play(scene(undefined)))
    const { state } = game.actor('it')
    for (const src of [null, 5, {}]) {
      await game.rerender(null)
      await game.rerender(scene(src))
      await game.step(1)
      expect(game.actor('it').state).toBe(state)
    }
    expect(logged(game)).toEqual([
      expect.stringContaining(`<${type} name="it"> has src 5. Give a URL`),
      expect.stringContaining(`<${type} name="it"> has src {`),
    ])
  },
)
