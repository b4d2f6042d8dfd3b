import {
  Actor,
  Crosshair,
  Emitter,
  Game,
  Hud,
  Light,
  NavAgent,
  NavGraph,
  ScreenDistort,
  Skybox,
  useFpsControls,
  useScreenDistort,
} from 'footlight'
import { Physics, useGrab } from 'footlight/physics'

function Player() {
  const distort = useScreenDistort()
  useFpsControls({ position: [0, 0, 6] })
  useGrab({ onThrow: ({ point }) => distort.shockWave(point) })
  return null
}

export const Dungeon = () => (
  <Game seed={1}>
    <Physics>
      <Actor model="/dungeon.glb" static body="world" />
      <Actor name="crate" shape="box" position={[0, 2, 0]} body="box" />
      <Light position={[2, 2, 0]} range={8} intensity={20} color="orange" flicker shadow>
        <Emitter preset="fire" />
      </Light>
      <NavGraph src="/halls.lua">
        <NavAgent patrol={[1, 2, 3]} chase="player">
          <Actor model="/knight.fbx" animation="Walk" />
        </NavAgent>
      </NavGraph>
      <Player />
    </Physics>
    <Skybox preset="dusk" clouds={0.4} />
    <ScreenDistort />
    <Hud>
      <Crosshair />
    </Hud>
  </Game>
)
