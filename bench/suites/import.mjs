import { join } from 'node:path'

/** The corpus's rigged and animated files. They are far smaller than a game's characters, so they have no floor. */
const SAMPLES = {
  huesitos: 'fbx/assimp/huesitos.fbx',
  'blender-sausage': 'fbx/ufbx/blender_279_sausage_7400_binary.fbx',
  'maya-sausage': 'fbx/ufbx/maya_game_sausage_7500_binary_combined.fbx',
}

const corpus = process.env.FOOTLIGHT_CORPUS

// A frame here is one whole load, from bytes in memory to a scene and its clips.
const scene = (name, params, limits) => ({
  name,
  params,
  node: true,
  contenders: [
    { name: 'Footlight', file: 'footlight.js', params: { convert: true } },
    { name: 'Footlight, unconverted', file: 'footlight.js' },
    { name: 'FBXLoader', file: 'fbx-loader.js' },
  ],
  checks: [{ metric: 'js', over: 'FBXLoader', ...limits }],
})

export default [
  scene('character', {}, { floor: 0.2 }),
  ...Object.entries(corpus ? SAMPLES : {}).map(([name, path]) =>
    scene(name, { path: join(corpus, path) }, { target: 0.2 }),
  ),
]
