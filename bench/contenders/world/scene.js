const SIDE = 10
const TILE = 40
export const ACTORS = 500
export const CRATES = 10
export const LOAD_WITHIN = 50
export const UNLOAD_BEYOND = 65
/** In metres a tick. */
const PACE = 0.25
export const FAR = 60
/** Thousands of frames are drawn, and only the main thread's share of them is judged, so the picture is small. */
export const DPR = 0.25
export const AMBIENT = 0.6
export const SUN = { position: [1, 2, 1], intensity: 2 }
const COLORS = ['#8a8175', '#6f8f5a', '#b5654a', '#d8c8a0']

/** A floor, ten loose crates, and static boxes of which a fifth are solid. Every level is a file of its own. */
function level(seed, tagged) {
  const random = () => (seed = (seed * 48_271 + 11) % 2_147_483_647) / 2_147_483_647
  const across = () => ((random() - 0.5) * (TILE - 2)).toFixed(2)
  const lines = [
    `<Actor name="floor" shape="box" size="${TILE} 1 ${TILE}" position="0 -0.5 0" static="true" body="box"/>`,
  ]
  for (let i = 0; i < CRATES; i++)
    lines.push(
      `<Actor name="crate-${i}" shape="box" position="${i * 3 - 15} 3 0" body="box" material.color="#c08040"/>`,
    )
  while (lines.length < ACTORS) {
    const place = `position="${across()} 0.3 ${across()}" rotation="0 ${Math.round(random() * 90)} 0"`
    const look = `shape="box" size="0.6 ${(0.6 + random()).toFixed(2)} 0.6" material.color="${COLORS[lines.length % COLORS.length]}"`
    lines.push(
      `<Actor ${look} ${place} static="true"${tagged ? ' tags="rock"' : ''}${lines.length % 5 ? '' : ' body="box"'}/>`,
    )
  }
  return `<level>\n${lines.join('\n')}\n</level>`
}

/** Every level once, in a closed loop: to and fro across all columns but the first, and home along that. */
const ROUTE = [[0, 0]]
for (let row = 0; row < SIDE; row++) for (let i = 1; i < SIDE; i++) ROUTE.push([row % 2 ? SIDE - i : i, row])
for (let row = SIDE - 1; row > 0; row--) ROUTE.push([0, row])

/** A short round comes first, to warm up. It too comes home along the first column, so both end among the same levels. */
const WALK = [...[0, 1, 2].map((x) => [x, 0]), [2, 1], [2, 2], [1, 2], [0, 2], [0, 1], ...ROUTE]

/** The text of each file, by its path. */
export function worldFiles(tagged) {
  const entries = ROUTE.map(
    ([x, z], i) =>
      `<level name="${x}-${z}" src="${i}.xml" position="${x * TILE} 0 ${z * TILE}" loadWithin="${LOAD_WITHIN}" unloadBeyond="${UNLOAD_BEYOND}"/>`,
  )
  return new Map([
    ['/world.xml', `<world>\n${entries.join('\n')}\n</world>`],
    ...ROUTE.map((_, i) => [`/${i}.xml`, level(i + 1, tagged)]),
  ])
}

/** Puts the camera where the walk is at that tick. */
export function walk(camera, tick) {
  const along = (tick * PACE) / TILE
  const from = WALK[Math.floor(along) % WALK.length]
  const to = WALK[(Math.floor(along) + 1) % WALK.length]
  const dx = to[0] - from[0]
  const dz = to[1] - from[1]
  camera.position.set((from[0] + dx * (along % 1)) * TILE, 3, (from[1] + dz * (along % 1)) * TILE)
  camera.rotation.set(-0.1, Math.atan2(-dx, -dz), 0, 'YXZ')
}

/** The main thread makes every call, but a GPU in software would spend most of the walk on the copies' vertices. */
export function drawOneCopy(gl) {
  const draw = gl.drawElementsInstanced.bind(gl)
  gl.drawElementsInstanced = (mode, count, type, offset, copies) => draw(mode, count, type, offset, Math.min(copies, 1))
}

/** Fails a run in which streaming did not keep up, since standing in an empty world is cheap. */
export function checkKeptUp(actors, tick) {
  if (actors < 2 * ACTORS) throw new Error(`Only ${actors} actors are there at tick ${tick}.`)
}
