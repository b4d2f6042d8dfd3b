import {
  Actor,
  animatorOf,
  CinematicCamera,
  NavAgent,
  ThirdPersonCamera,
  TopDownCamera,
  useEngine,
  useEvery,
  useFpsControls,
  useMessage,
  useRandom,
  useSaved,
  useScreenDistort,
  useSight,
  useSound,
  useThirdPersonControls,
  useTick,
  useWorld,
  World,
} from 'footlight'
import { BallCollider, RigidBody } from '@react-three/rapier'
import { Physics, Trigger, useGrab } from 'footlight/physics'
import { readFileSync } from 'node:fs'
import { entry, worldOf } from './world-files.js'

const FLOOR = '<Actor static="true" shape="box" size="16 1 16" position="0 -0.5 0" body="box"/>'
const POSTS = Array.from(
  { length: 8 },
  (_, i) => `<Actor static="true" shape="box" size="0.3" position="${i - 4} 0.15 7" body="box"/>`,
)

/** Where each level is along Z. The yard and the keep touch, so that things cross from one to the other. */
export const LEVELS = { yard: 0, keep: -16, stage: -70, annex: 70 }

export const FILES = {
  'guard.glb': readFileSync('stories/public/guard.glb'),
  'bell.wav': readFileSync('stories/public/sounds/bell.wav'),
  'halls.lua': readFileSync('tests/graphs/halls.lua'),
  'world.xml': worldOf(
    entry('yard', 'yard.xml', LEVELS.yard, 'loadWithin="20" unloadBeyond="26"'),
    entry('keep', 'keep.xml', LEVELS.keep, 'loadWithin="20" unloadBeyond="26"'),
    entry('stage', 'stage.xml', LEVELS.stage),
    entry('annex', 'yard.xml', LEVELS.annex),
  ),
  'yard.xml': `<level version="1">
    <NavMesh name="mesh" cellSize="0.25">
      ${FLOOR}
      <Actor name="block" static="true" shape="box" size="2" position="-3 1 -1"/>
      <Actor static="true" shape="box" size="3 1 3" position="-6 0.5 -6" body="box"/>
      <NavLink name="link" from="-3.5 0 -6" to="-5.5 1 -6" arc="0.5"/>
      <Actor name="cart" shape="box" position="3 0.5 -3" body.kinematic="true"><NavObstacle name="hole"/></Actor>
      <NavAgent name="porter" patrol="5 0 -5; -6 1 -6; -5 0 4" speed="4" waitTime="0.2"/>
      <NavAgent name="hound" position="6 0 6" chase="player" sight.range="7" sight.viewAngle="360" lookTime="0.3">
        <Actor name="hide" model="guard.glb" animation="Walk"/>
      </NavAgent>
      <Kennel/>
    </NavMesh>
    <Actor name="crate" shape="box" size="0.5" position="0 0.25 1" body.mass="2"/>
    <Actor name="ball" shape="sphere" size="0.5" position="2 2 1" body.restitution="0.6"/>
    <Light name="torch" position="2 2 0" range="8" flicker="true" shadow="true">
      <Emitter name="fire" preset="fire"/>
      <Sound name="crackle" src="bell.wav" loop="true"/>
    </Light>
    <Well/>
  </level>`,
  'keep.xml': `<level version="1">
    <Actor static="true" shape="box" size="16 1 16" position="0 -0.5 0" body="world"/>
    ${POSTS.join('')}
    <Physics>
      <Actor name="crate" shape="cylinder" size="0.5" position="0 0.25 1" body="cylinder"/>
      <Actor name="ball" shape="capsule" size="0.3 0.8 0.3" position="2 1 1" body="capsule"/>
    </Physics>
    <Actor name="rock" shape="box" size="0.4" position="-2 1 1" rotation="10 20 30" body="hull"/>
    <Actors name="pebbles" shape="sphere" size="0.3" transforms="1 1 3; 1.1 2 3; -1 1 3" body="sphere"/>
    <Actor name="wall" static="true" shape="box" size="2 2 0.3" position="-5 1 0" body="box"/>
    <Actor name="door" shape="box" size="1 2 0.1" position="4 1.1 3" body="box"/>
    <Joint type="hinge" from="door" anchor="-0.5 0 0" axis="0 1 0" limits="-90 90"/>
    <Actor name="bob" shape="sphere" size="0.3" position="5 2 3" body="sphere"/>
    <Joint type="rope" from="bob" to="door" length="1.5"/>
    <Joint type="spring" from="rock" toAnchor="-2 2 1" stiffness="2"/>
    <Trigger name="gate" size="4"/>
    <NavGraph name="graph" src="halls.lua" position="-4 0 -1">
      <NavAgent name="sentry" patrol="1 3 5" speed="5" chase="player" sight.range="4">
        <Actor name="figure" model="guard.glb" animation="Walk">
          <Attach bone="LeftHand"><Actor name="sword" shape="box" size="0.1 0.6 0.1" body="box"/></Attach>
        </Actor>
      </NavAgent>
    </NavGraph>
    <Level name="cell" src="cell.xml" position="-5 0 4"/>
  </level>`,
  'cell.xml': `<level version="1">
    <Actor name="crate" shape="box" size="0.5" position="0 1 0" body="box"/>
    <Joint type="ball" from="crate" anchor="0.3 0.3 0"/>
    <Actor name="figure" model="guard.glb" animation.blend.Walk="0.5" animation.blend.Run="0.5"/>
    <Well/>
  </level>`,
  'stage.xml': `<level version="1">
    <Lightmap name="bake" texelDensity="0.25" rays="1" workers="0">
      ${FLOOR}
      <Light name="torch" position="0 3 0" range="9"/>
    </Lightmap>
    <Skybox name="sky" hour="6" dayLength="60"/>
    <Clouds name="clouds" wind="10 0 0"/>
    <LensFlare name="flare"/>
    <HeatHaze name="haze" position="0 1 0"/>
    <ScreenDistort/>
    <Emitter name="fire" preset="sparks" burst="5"/>
    <SoundGroup name="music" volume="0.5"/>
    <Sound name="crackle" src="bell.wav" group="music" fadeIn="0.2"/>
    <Actor name="arm" position="3 0 0"><Bone name="Upper"><Bone name="Lower"/></Bone><SkeletonView/></Actor>
    <Actor name="crate" shape="box" size="0.5" position="0 0.25 1" body="box"/>
    <CinematicCamera active="false" position="0 9 0" target="crate"/>
    <ThirdPersonCamera active="false" target="crate"/>
    <TopDownCamera active="false" target="crate"/>
    <Level name="cell" src="cell.xml" position="-5 0 4"/>
    <Show/>
  </level>`,
}

/** Spawns bodies at random, and counts what enters it. */
function Well() {
  const random = useRandom('well')
  const [{ next, coins }, setCoins] = useSaved('coins', { next: 0, coins: [] })
  const [, setVisits] = useSaved('visits', 0)
  const splash = useSound('/bell.wav', { voices: 2 })
  useEvery(0.4, () => {
    const kept = coins.filter(() => random() < 0.7)
    setCoins({ next: next + 1, coins: [{ id: next, x: random() }, ...kept] })
    if (random() < 0.3) splash.play({ speed: 2 })
  })
  return (
    <>
      <Trigger name="well" size={2} position={[-2, 0, 2]} onEnter={() => setVisits((visits) => visits + 1)} />
      <RigidBody position={[-1, 2, 3]} restitution={0.8}>
        <BallCollider args={[0.2]} />
      </RigidBody>
      {coins.map(({ id, x }) => (
        <Actor key={id} tags={['coin']} shape="box" size={0.2} position={[x - 2, 1.5, 2]} body="box" />
      ))}
    </>
  )
}

/** Spawns agents, and watches for the player. */
function Kennel() {
  const [pups, setPups] = useSaved('pups', [])
  const [, setSeen] = useSaved('seen', 0)
  const seen = useSight('porter', 'player')
  useTick(() => void (seen && setSeen((ticks) => ticks + 1)))
  useEvery(0.7, () => setPups((all) => [...all.slice(-1), (all.at(-1) ?? 0) + 1]))
  return pups.map((id) => <NavAgent key={id} position={[-6, 0, id % 5]} patrol={PUP_WALK} speed={3} />)
}

const PUP_WALK = [
  [4, 0, -3],
  [-4, 0, 0],
]

/** Cuts between the cameras. */
function Show() {
  const [shot, setShot] = useSaved('shot', 0)
  const distort = useScreenDistort()
  useMessage('cut', (next) => {
    setShot(next)
    distort.shockWave([0, 1, LEVELS.stage], { duration: 1 })
  })
  return (
    <>
      <CinematicCamera active={shot === 1} blendTime={0.3} path={FLIGHT} duration={0.6} onEnd={() => setShot(0)} />
      <TopDownCamera active={shot === 2} blendTime={0.3} target="crate" />
    </>
  )
}

const FLIGHT = [
  [0, 3, 0],
  [4, 4, 4],
  [0, 5, 8],
]

/** What a game does to an actor through its ref. `x` and `z` are within 6 m, and `at` is that place in its level. */
export const DEEDS = {
  hide: (actor) => (actor.visible = !actor.visible),
  move: (actor, { x, z }) => actor.teleport([x, 0.5, z]),
  turn: (actor, { x }) => (actor.rotation.y = x),
  grow: (actor, { x }) => actor.scale.setScalar(1 + x / 12),
  push: (actor, { x, z }) => (actor.body.velocity = [x, 2, z]),
  drop: (actor, { at }) => actor.body.teleport([at[0], 2, at[2]]),
  copy: (actors, { x, z }) => actors.set(1, { position: [x, 1, z], color: 'red' }),
  kick: (actors, { x, z }) => actors.bodyAt(0).applyImpulse([x / 100, 0.02, z / 100]),
  send: (agent, { at }) => agent.moveTo(at),
  halt: (agent) => agent.interrupt(),
  resume: (agent) => agent.resume(),
  hurry: (agent, { x }) => (agent.speed = 1 + Math.abs(x)),
  warp: (agent, { x, z }) => agent.teleport([x, 0, z]),
  shut: (graph, { x }) => (x > 0 ? graph.closeNode(2) : graph.closeEdge(3, 4)),
  open: (graph, { x }) => (x > 0 ? graph.openNode(2) : graph.openEdge(3, 4)),
  wander: (mesh, _, find) => find('porter').moveTo(mesh.randomPoint() ?? [0, 0, 0]),
  play: (actor, { x }) => animatorOf(actor).play(x > 0 ? 'Run' : 'Attack', { fade: 0.4, loop: x > 0 }),
  weigh: (actor, { x }) => animatorOf(actor).setWeight('Idle', Math.abs(x) / 6),
  rest: (actor) => animatorOf(actor).stop(0.3),
  burst: (emitter) => emitter.burst(5),
  rate: (emitter, { x }) => (emitter.rate = Math.abs(x)),
  ring: (sound, { x }) => (x > 0 ? sound.play() : sound.stop(0.2)),
  hour: (sky, { x }) => (sky.hour = 12 + x),
}

const BODY = ['hide', 'move', 'turn', 'grow', 'push', 'drop']
const AGENT = ['hide', 'send', 'halt', 'resume', 'hurry', 'warp']
const FIGURE = ['hide', 'play', 'weigh', 'rest']
const PLACED = ['hide', 'move', 'turn']
const SHARED = { crate: BODY, torch: ['hide'], fire: [...PLACED, 'burst', 'rate'], crackle: ['ring'] }
const CELL = { 'cell/crate': BODY, 'cell/figure': FIGURE, 'cell/well': PLACED }
const YARD = {
  ...SHARED,
  ball: BODY,
  torch: PLACED,
  mesh: ['wander'],
  cart: [...PLACED, 'grow'],
  hole: ['hide'],
  link: ['hide'],
  porter: AGENT,
  hound: AGENT,
  hide: FIGURE,
  well: PLACED,
}

/** The deeds that suit each named actor, by level. */
export const CAST = {
  yard: YARD,
  annex: YARD,
  keep: {
    ...CELL,
    crate: BODY,
    ball: BODY,
    rock: BODY,
    door: ['push'],
    bob: ['push', 'hide'],
    wall: ['hide', 'move'],
    pebbles: ['hide', 'copy', 'kick'],
    gate: [...PLACED, 'grow'],
    graph: ['hide', 'shut', 'open'],
    sentry: AGENT,
    figure: FIGURE,
  },
  stage: {
    ...SHARED,
    ...CELL,
    sky: ['hide', 'hour'],
    clouds: ['hide'],
    flare: ['hide'],
    haze: PLACED,
    arm: PLACED,
  },
}

function Director({ walker }) {
  const engine = useEngine()
  const world = useWorld()
  const [, setThrows] = useSaved('throws', 0)
  const [, setGrabs] = useSaved('grabs', 0)
  useGrab({ onGrab: () => setGrabs((grabs) => grabs + 1), onThrow: () => setThrows((throws) => throws + 1) })
  const put = (place) => (walker.teleport ? walker.teleport(place) : walker.body?.teleport(place))
  useMessage('go', put)
  useMessage('approach', (name) => {
    const place = engine.find(name)?.getWorldPosition(engine.camera.position.clone())
    if (place) put([place.x, 0, place.z + 1.5])
  })
  useMessage('command', ({ verb, level }) => void world[verb](level))
  useMessage('deed', ({ level, name, deed, x, z }) => {
    const find = (other) => engine.find(`${level}/${other}`)
    if (find(name)) DEEDS[deed](find(name), { x, z, at: [x, 0, z + LEVELS[level]] }, find)
  })
  return null
}

function FirstPerson() {
  return <Director walker={useFpsControls({ position: [0, 0, 3] })} />
}

function ThirdPerson() {
  return (
    <>
      <Actor name="player" position={[0, 0, 3]}>
        <Actor shape="capsule" size={[0.6, 1.8, 0.6]} position={[0, 0.9, 0]} />
      </Actor>
      <ThirdPersonCamera target="player" distance={1.5} shoulder={0.5} />
      <Director walker={useThirdPersonControls('player')} />
    </>
  )
}

const COMPONENTS = { Well, Kennel, Show }

/** A world whose levels hold every built-in component between them. */
export function WholeWorld({ person, world }) {
  return (
    <Physics>
      <World ref={world} src="/world.xml" components={COMPONENTS} />
      {person === 1 ? <FirstPerson /> : <ThirdPerson />}
    </Physics>
  )
}
