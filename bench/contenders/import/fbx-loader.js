import { FBXLoader } from 'three/addons/loaders/FBXLoader.js'
import { originalOf } from './files.js'

export default function setUp(params) {
  const data = originalOf(params)
  // It sizes a file's cameras by the window.
  globalThis.window = { innerWidth: 640, innerHeight: 360 }
  // It warns of every vertex with more than four weights.
  console.warn = () => {}
  return { frame: () => new FBXLoader().parse(data, '') }
}
