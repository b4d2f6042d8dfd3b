import { useRapier } from '@react-three/rapier'
import * as footlight from 'footlight'
import { Actor, Actors, useAction, useFpsControls, useTick } from 'footlight'
import { NavMesh } from 'footlight/navmesh'
import { Joint, Physics, Trigger, useGrab, usePhysics } from 'footlight/physics'
import { useReducer, useRef } from 'react'
import { isDynamic, walk } from './lifecycles-moves.js'
import { Suspended } from './suspended.js'

const { Attach, CinematicCamera, Emitter, Light, NavAgent, NavGraph, Sound, ThirdPersonCamera, TopDownCamera } =
  footlight

/** The colour of all that moves by itself, and so may differ between two games. */
export const LOOSE = 'ff0000'
export const movesItself = (node) => isDynamic(node) || node.type === 'NavAgent' || node.animated
export const nameOf = ({ id }) => `n${id}`

const PATROL = [
  [1, 0, 1],
  [-1, 0, -1],
]

function Mover({ run, children }) {
  const ref = useRef(null)
  useTick(() => void ref.current.position.setX(Math.sin(run.phase)))
  return <group ref={ref}>{children}</group>
}

function Player({ speed }) {
  useFpsControls({ position: [0, 0, 3], speed })
  useGrab()
  return null
}

function lookOf({ look, color, body, ...props }, loose) {
  return {
    ...(look === 'guard' || look === 'lantern' ? { model: `/${look}.glb` } : { shape: look }),
    material: { color: loose ? `#${LOOSE}` : color },
    static: props.static,
    body: body === 'kinematic' ? { shape: 'box', kinematic: true } : (body ?? undefined),
  }
}

function elementOf(node, run, inLoose) {
  const { id, key, type, props } = node
  const { position: [x, y, z] = [0, 0, 0], turn = 0, nudge = 0, scale, visible, tag, active, speed } = props
  const loose = inLoose || movesItself(node)
  const children = node.children.map((child) => elementOf(child, run, loose))
  const position = [x, y + nudge / 100, z]
  const placed = { position, rotation: [0, turn + nudge / 100, 0], scale, visible }
  const named = { name: nameOf(node), tags: tag ? [tag] : undefined, children }
  const die = props.dies ? () => run.live && run.make(['remove', id]) : undefined
  switch (type) {
    case 'Actor': {
      const animation = (props.look === 'guard' && props.animation) || undefined
      const own = { animation, batch: props.batch, reflect: props.reflect, onCollide: die }
      const look = lookOf(props, loose)
      const material = loose || props.color === 'blue' ? look.material : undefined
      return (
        <Actor key={key} {...named} {...placed} {...look} {...own} material={material}>
          {props.painted && <meshStandardMaterial color="green" />}
          {children}
        </Actor>
      )
    }
    case 'Actors': {
      const transforms = Array.from({ length: props.count }, (_, i) => [i * 1.5, nudge / 100, 0])
      return (
        <Actors key={key} {...named} {...placed} {...lookOf(props, loose)} transforms={transforms} onCollide={die} />
      )
    }
    case 'Light':
      return <Light key={key} {...named} {...placed} shadow={props.shadow} />
    case 'Emitter':
      return <Emitter key={key} {...named} {...placed} preset={props.preset} />
    case 'Sound':
      return <Sound key={key} {...named} {...placed} src="/sounds/bell.wav" speed={8} loop={props.loop} onEnd={die} />
    case 'Trigger':
      return <Trigger key={key} {...named} {...placed} size={3} onEnter={die} />
    case 'Joint': {
      const to = props.to && props.to !== props.from ? `n${props.to}` : undefined
      const bodiless = walk(run.tree).some(
        ([end]) => [props.from, props.to].includes(end.id) && end.id && !end.props.body,
      )
      return props.from && !bodiless ? <Joint key={key} type={props.joint} from={`n${props.from}`} to={to} /> : null
    }
    case 'Cinematic':
      return <CinematicCamera key={key} active={active} path={PATROL} duration={0.1} onEnd={die} />
    case 'TopDown':
      return <TopDownCamera key={key} active={active} target="floor" />
    case 'ThirdPerson':
      return <ThirdPersonCamera key={key} active={active} target="floor" />
    case 'NavGraph':
      return (
        <NavGraph key={key} src="/bailey.lua" position={position}>
          {children}
        </NavGraph>
      )
    case 'NavMesh':
      return (
        <NavMesh key={key} cellSize={0.5}>
          <Actor static shape="plane" size={8} material={{ color: loose ? `#${LOOSE}` : 'white' }} />
          {children}
        </NavMesh>
      )
    case 'NavAgent':
      return <NavAgent key={key} {...named} visible={visible} speed={speed} patrol={PATROL} />
    case 'Player':
      return <Player key={key} speed={speed} />
    case 'Attach':
      return (
        <Attach key={key} bone={props.bone}>
          {children}
        </Attach>
      )
    case 'Group':
      return (
        <group key={key} {...placed}>
          {children}
        </group>
      )
    case 'Mover':
      return (
        <Mover key={key} run={run}>
          {children}
        </Mover>
      )
    default:
      return (
        <Suspended key={key} pending={props.pending}>
          {children}
        </Suspended>
      )
  }
}

function Tree({ run }) {
  const [, render] = useReducer((count) => count + 1, 0)
  Object.assign(run, { render, physics: usePhysics(), rapier: useRapier() })
  // They are held whether or not there is a player.
  useAction('forward', () => {})
  useAction('use', () => {})
  useTick(() => {
    if (run.live) run.phase += 0.1
    for (const move of run.inTick.splice(0)) run.make(move)
  })
  return run.tree.children.map((node) => elementOf(node, run, false))
}

/** Draws `run.tree` on a floor, and gives `run` the means to render again and to ask about the physics. */
export function Scene({ run }) {
  return (
    <Physics>
      <Actor name="floor" static shape="box" size={[60, 1, 60]} position={[0, -0.5, 0]} body="box" />
      <Tree run={run} />
    </Physics>
  )
}
