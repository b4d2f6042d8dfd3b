// The least that streams this world: one InstancedMesh a level, bare colliders, and a reader that knows only these files.
import RAPIER from '@dimforge/rapier3d-compat'
import * as THREE from 'three'
import { createCanvas } from '../create-canvas.js'
import { ACTORS, AMBIENT, checkKeptUp, DPR, drawOneCopy, FAR, LOAD_WITHIN, SUN, UNLOAD_BEYOND, walk } from './scene.js'

/** How long a frame may spend on levels, in milliseconds. */
const SLICE = 0.5

const attribute = (tag, name) => {
  const at = tag.indexOf(` ${name}="`)
  return at < 0 ? undefined : tag.slice(at + name.length + 3, tag.indexOf('"', at + name.length + 3))
}
const readVector = (text, target) => target.fromArray(text.split(' ').map(Number))

export default async function setUp(_, host) {
  await RAPIER.init()
  const renderer = new THREE.WebGLRenderer({ canvas: createCanvas(host) })
  renderer.setPixelRatio(DPR)
  drawOneCopy(renderer.getContext())
  const camera = new THREE.PerspectiveCamera(75, host.clientWidth / host.clientHeight, 0.1, FAR)
  const sun = new THREE.DirectionalLight('white', SUN.intensity)
  sun.position.fromArray(SUN.position)
  const scene = new THREE.Scene().add(sun, new THREE.AmbientLight('white', AMBIENT))
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 })
  const [geometry, material] = [new THREE.BoxGeometry(), new THREE.MeshStandardMaterial()]
  const [position, size, angles, one] = [0, 0, 0, 1].map((n) => new THREE.Vector3(n, n, n))
  const [rotation, matrix, color] = [new THREE.Quaternion(), new THREE.Matrix4(), new THREE.Color()]

  const read = async (name) => (await fetch(`/${name}`)).text()
  const levels = (await read('world.xml')).match(/<level [^>]*>/g).map((tag) => ({
    src: attribute(tag, 'src'),
    origin: readVector(attribute(tag, 'position'), new THREE.Vector3()),
    state: 'away',
    colliders: [],
    crates: [],
    /** Where its crates were when it left. */
    kept: [],
  }))
  const jobs = []
  const fetches = new Set()
  let [actors, tick] = [0, 0]

  function* build(level, text) {
    const mesh = new THREE.InstancedMesh(geometry, material, ACTORS)
    let index = 0
    for (const [tag] of text.matchAll(/<Actor [^>]*>/g)) {
      readVector(attribute(tag, 'position'), position).add(level.origin)
      readVector(attribute(tag, 'size') ?? '1 1 1', size)
      readVector(attribute(tag, 'rotation') ?? '0 0 0', angles)
      rotation.setFromAxisAngle(THREE.Object3D.DEFAULT_UP, THREE.MathUtils.degToRad(angles.y))
      mesh.setMatrixAt(index, matrix.compose(position, rotation, size))
      mesh.setColorAt(index, color.set(attribute(tag, 'material.color') ?? 'white'))
      const shape = attribute(tag, 'body') && RAPIER.ColliderDesc.cuboid(size.x / 2, size.y / 2, size.z / 2)
      if (shape && attribute(tag, 'static')) {
        level.colliders.push(world.createCollider(shape.setTranslation(...position).setRotation(rotation)))
      } else if (shape) {
        const { x, y, z } = level.kept[level.crates.length] ?? position
        const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y, z))
        world.createCollider(shape, body)
        level.crates.push({ body, index })
      }
      index++
      yield
    }
    mesh.matrixAutoUpdate = false
    scene.add((level.mesh = mesh))
    actors += ACTORS
    level.state = 'here'
  }

  function* takeDown(level) {
    level.kept = level.crates.map(({ body }) => body.translation())
    for (const { body } of level.crates.splice(0)) yield world.removeRigidBody(body)
    for (const collider of level.colliders.splice(0)) yield world.removeCollider(collider, false)
    level.mesh.removeFromParent().dispose()
    level.mesh = undefined
    actors -= ACTORS
    level.state = 'away'
  }

  function* request(level) {
    const fetching = read(level.src).then((text) => {
      fetches.delete(fetching)
      jobs.push(build(level, text))
    })
    yield fetches.add(fetching)
  }

  function survey() {
    for (let i = 0; i < levels.length; i++) {
      const level = levels[i]
      const distance = level.origin.distanceTo(camera.position)
      const job = level.state === 'away' && distance <= LOAD_WITHIN ? request : undefined
      if (!job && !(level.state === 'here' && distance > UNLOAD_BEYOND)) continue
      level.state = 'busy'
      jobs.push((job ?? takeDown)(level))
    }
  }

  function work(time) {
    const until = performance.now() + time
    while (jobs.length > 0 && performance.now() < until) if (jobs[0].next().done) jobs.shift()
  }

  function followCrates({ mesh, crates }) {
    for (let i = 0; mesh && i < crates.length; i++) {
      const { body, index } = crates[i]
      if (body.isSleeping()) continue
      mesh.setMatrixAt(index, matrix.compose(body.translation(), rotation.copy(body.rotation()), one))
      mesh.instanceMatrix.needsUpdate = true
    }
  }

  async function settle() {
    for (work(Infinity); fetches.size > 0; work(Infinity)) await Promise.all(fetches)
  }

  walk(camera, tick)
  survey()
  await settle()
  return {
    gl: renderer.getContext(),
    drawCalls: () => renderer.info.render.calls,
    frame() {
      walk(camera, tick++)
      survey()
      world.step()
      levels.forEach(followCrates)
      renderer.render(scene, camera)
      work(SLICE)
      checkKeptUp(actors, tick)
    },
    settle,
  }
}
