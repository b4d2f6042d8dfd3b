import { BallCollider, RigidBody } from '@react-three/rapier'
import {
  Actor,
  Actors,
  animatorOf,
  CinematicCamera,
  Clouds,
  Emitter,
  NavAgent,
  NavGraph,
  ScreenDistort,
  Skybox,
  Sound,
  ThirdPersonCamera,
  TopDownCamera,
  useEngine,
  useFpsControls,
  useSaved,
  useScreenDistort,
  useSight,
  useSound,
  useThirdPersonControls,
  useTick,
  World,
} from 'footlight'
import { createNavGraph } from 'footlight/core'
import { NavMesh, NavObstacle } from 'footlight/navmesh'
import { Joint, Physics, Trigger, useGrab } from 'footlight/physics'
import { readFileSync } from 'node:fs'
import { useState } from 'react'
import { play } from './play.js'
import { folderOf } from './world-files.js'

const FILES = {
  'guard.glb': readFileSync('stories/public/guard.glb'),
  'bell.wav': readFileSync('stories/public/sounds/bell.wav'),
  'room.xml': '<level version="1"><Actor name="vase" shape="box"/></level>',
  'world.xml': `<world version="1">
    <level name="porch" src="room.xml" position="0 0 20" loadWithin="30" unloadBeyond="40"/>
    <level name="vault" src="room.xml" position="0 0 500" loadWithin="30" unloadBeyond="40"/>
  </world>`,
}

const LINE = [0, 1, 2, 3].map((id) => ({
  id,
  position: [id * 3, 0, -8],
  reachable: [id - 1, id + 1].filter((other) => other >= 0 && other < 4),
}))

function People() {
  const [graph] = useState(() => createNavGraph(LINE))
  useFpsControls({ position: [0, 0, 2] })
  useGrab()
  useThirdPersonControls('hero')
  useSight('sentry', 'crate', { range: 50, viewAngle: 6 })
  useSight('sentry', 'absentee')
  return (
    <>
      <Actor name="hero" position={[8, 0, 5]} />
      <NavGraph name="line" graph={graph}>
        <NavAgent name="sentry" speed={2} patrol={[0, 2]}>
          <Actor name="figure" model="/guard.glb" animation="Walk" />
        </NavAgent>
      </NavGraph>
      <NavMesh>
        <Actor static shape="box" size={[8, 1, 4]} position={[-20, -0.5, 0]} />
        <NavObstacle position={[-20, 0.5, 1.5]} />
        <NavAgent name="porter" position={[-23, 0, 0]} to={[-17, 0, 0]} speed={2} />
      </NavMesh>
    </>
  )
}

function Events() {
  const engine = useEngine()
  const distort = useScreenDistort()
  const bell = useSound('/bell.wav')
  const [act, setAct] = useSaved('act', 1)
  useTick(() => {
    if (engine.tick !== 20) return
    setAct(2)
    engine.random('loot')()
    engine.actor('line').closeNode(3)
    engine.actor('pebbles').set(1, { position: [1, 2, 3], color: 'red' })
    engine.actor('flag').visible = false
    engine.actor('flag').scale.setScalar(2)
    engine.actor('sky').hour = 18
    engine.actor('sparks').burst(5)
    animatorOf(engine.actor('figure')).play('Run', { fade: 0.5, speed: 2 })
    distort.shockWave([1, 2, 3], { duration: 5 })
    distort.blur(0.5, { duration: 5 })
    bell.play({ follow: 'sentry', volume: 0.25 })
  })
  return (
    <>
      <ThirdPersonCamera active={false} target="hero" />
      <CinematicCamera active={false} position={[0, 9, 0]} />
      <TopDownCamera active={act === 2} target="hero" blendTime={2} />
    </>
  )
}

/** The game that `saves/version-1-every-part.json` is a save of. Add to it, but change nothing that is here. */
export const playEveryPart = () =>
  play(
    <Physics>
      <World name="world" src="/world.xml" />
      <Actor static shape="box" size={[30, 1, 30]} position={[0, -0.5, 0]} body="box" />
      <Actor name="crate" shape="box" size={0.5} position={[0, 0.25, 0]} body={{ mass: 2 }} />
      <Actor name="shot" shape="sphere" position={[-8, 9, 5]} body={{ velocity: [3, 0, 0] }} />
      <Actor name="bob" shape="box" size={0.3} position={[6, 3, 0]} body="box" />
      <Joint type="hinge" from="bob" anchor={[-1, 0, 0]} axis={[0, 0, 1]} />
      <Trigger name="zone" size={8} />
      <RigidBody name="weight" position={[-5, 9, -3]}>
        <BallCollider args={[0.3]} />
      </RigidBody>
      <Actors name="pebbles" shape="box" size={0.1} transforms={[{}, {}]} position={[0, 20, 0]} />
      <Actor name="flag" shape="box" position={[0, 30, 0]} />
      <Skybox name="sky" hour={6} dayLength={600} />
      <Clouds wind={[10, 0, 0]} />
      <Emitter name="sparks" rate={30} life={2} />
      <ScreenDistort />
      <Sound name="music" src="/bell.wav" loop speed={1.5} />
      <People />
      <Events />
    </Physics>,
    { assets: folderOf(FILES).assets, seed: 7 },
  )
