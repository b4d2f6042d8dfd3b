import {
  Crosshair,
  Hud,
  Light,
  Lightmap,
  PauseMenu,
  useEngine,
  useFpsControls,
  useTask,
  type LightmapProps,
} from 'footlight'
import { Physics, useGrab } from 'footlight/physics'
import { memo, useEffect, useMemo, type ReactElement, type ReactNode } from 'react'
import { Color } from 'three'
import { Crypt } from './crypt.js'
import { Hall } from './hall.js'
import { createKit, disposeKit, KitContext } from './kit.js'
import { VIEWS } from './plan.js'
import { Shell } from './shell.js'
import { Shrine } from './shrine.js'
import { StoreRoom } from './store-room.js'
import { FIRE, FireContext, type Fire } from './torch.js'

const GLOOM = '#0c1220'

export const CAMERA = { fov: 62, near: 0.1, far: 80 }
export const FOG = 0.03

export interface DungeonSceneProps extends Partial<Fire> {
  /** The density of the fog, per metre. Default 0.03. */
  fog?: number
  /** The room in which the player starts. Default `hall`. */
  start?: keyof typeof VIEWS
  /** Bakes the rooms, with these props for their `<Lightmap>`. Default: they are lit live. */
  baked?: LightmapProps
  children?: ReactNode
}

// Memoised, so that a change to the fire renders only the lights.
const Rooms = memo(function Rooms(): ReactElement {
  return (
    <>
      <Shell />
      <Hall />
      <Crypt />
      <StoreRoom />
      <Shrine />
    </>
  )
})

function Player({ start }: { start: keyof typeof VIEWS }): null {
  useFpsControls(VIEWS[start])
  useGrab()
  return null
}

/** All that goes inside `<Game>` or `renderGame`. The game's seed cuts the stone and scatters the rubble. */
export function DungeonScene(props: DungeonSceneProps): ReactElement {
  const { torchColor = FIRE.torchColor, intensity = FIRE.intensity, flicker = FIRE.flicker } = props
  const { fog = FOG, start = 'hall', baked, children } = props
  const engine = useEngine()
  const kit = useMemo(() => createKit(engine.seed), [engine])
  useEffect(() => () => disposeKit(kit), [kit])
  const fire = useMemo(() => ({ torchColor, intensity, flicker }), [torchColor, intensity, flicker])
  const warm = useMemo(() => new Color(torchColor), [torchColor])
  useTask({
    name: 'flames',
    update: () => {
      kit.flame.burn(engine.time, warm)
    },
  })
  const rooms = (
    <>
      <Light type="ambient" color="#7f9be0" intensity={0.75} />
      <Rooms />
    </>
  )
  return (
    <KitContext value={kit}>
      <color attach="background" args={[GLOOM]} />
      <fogExp2 attach="fog" args={[GLOOM]} density={fog} />
      <FireContext value={fire}>
        <Physics>
          {baked ? <Lightmap {...baked}>{rooms}</Lightmap> : rooms}
          <Player start={start} />
          {children}
        </Physics>
      </FireContext>
      <Hud>
        <Crosshair />
        <PauseMenu />
      </Hud>
    </KitContext>
  )
}
