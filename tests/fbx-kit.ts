import { AnimationMixer, LoopOnce, Vector3 } from 'three'
import { readModelData } from './corpus.js'

export const meshesOf = (scene) => scene.getObjectsByProperty('isMesh', true)

export const triangleCount = (scene) => meshesOf(scene).reduce((sum, mesh) => sum + mesh.geometry.index.count / 3, 0)

export function worldPoints(scene, deformed = true) {
  scene.updateMatrixWorld(true)
  return meshesOf(scene).flatMap((mesh) => {
    const { position } = mesh.geometry.attributes
    return Array.from({ length: position.count }, (_, i) => {
      const point = deformed ? mesh.getVertexPosition(i, new Vector3()) : new Vector3().fromBufferAttribute(position, i)
      return point.applyMatrix4(mesh.matrixWorld)
    })
  })
}

export function poseAt({ scene, clips }, name, time) {
  const mixer = new AnimationMixer(scene)
  const action = mixer.clipAction(clips.find((clip) => clip.name === name)).setLoop(LoopOnce, 1)
  action.play().clampWhenFinished = true
  mixer.update(time)
  scene.updateMatrixWorld(true)
  return scene
}

const flat = (parts) => [parts].flat(Infinity).join('\n')

export const array = (name, numbers) => `${name}: *${numbers.length} {\n\ta: ${numbers.join()}\n}`

export const properties = (values) =>
  flat([
    'Properties70:  {',
    Object.entries(values).map(
      ([name, value]) => `\tP: "${name}", "", "", "A",${JSON.stringify([value].flat()).slice(1, -1)}`,
    ),
    '}',
  ])

export const layer = (kind, mapping, ...content) =>
  flat([`LayerElement${kind}: 0 {`, `MappingInformationType: "${mapping}"`, content, '}'])

export const TRIANGLE = [array('Vertices', [0, 0, 0, 100, 0, 0, 0, 100, 0]), array('PolygonVertexIndex', [0, 1, -3])]

/** Writes an ASCII FBX, an object at a time. */
export class FbxText {
  objects = []
  links = []

  constructor(settings = {}) {
    this.settings = settings
  }

  /** Adds an object, connects it to `to` (an id, or an id and a property), and gives its id. */
  add(kind, name, type, to, ...content) {
    const id = this.objects.length + 1
    this.objects.push([`${kind}: ${id}, "${kind}::${name}", "${type}" {`, content, '}'])
    this.link(id, to)
    return id
  }

  link(id, to) {
    this.links.push(Array.isArray(to) ? `C: "OP",${id},${to[0]}, "${to[1]}"` : `C: "OO",${id},${to}`)
  }

  node(name, values = {}, parent = 0, type = 'Null') {
    return this.add('Model', name, type, parent, properties(values), 'Shading: T')
  }

  /** Gives the ids of the node and of its geometry. */
  mesh(name, values = {}, content = TRIANGLE, parent = 0) {
    const node = this.node(name, values, parent, 'Mesh')
    return [node, this.add('Geometry', name, 'Mesh', node, content)]
  }

  /** Gives the id of the new take's layer. */
  take(name, start = 0, end = 0) {
    const stack = this.add(
      'AnimationStack',
      name,
      '',
      0,
      properties({ LocalStart: ticks(start), LocalStop: ticks(end) }),
    )
    return this.add('AnimationLayer', 'Base', '', stack)
  }

  /** `keys` maps seconds to values. `slopes` leave each key and reach the next. */
  animate(take, target, property, component, keys, flags = 0x4, slopes = [0, 0]) {
    const node = this.add('AnimationCurveNode', '', '', take)
    this.link(node, [target, property])
    this.add(
      'AnimationCurve',
      '',
      '',
      [node, `d|${component}`],
      [
        array('KeyTime', Object.keys(keys).map(ticks)),
        array('KeyValueFloat', Object.values(keys)),
        array('KeyAttrFlags', [flags]),
        array('KeyAttrDataFloat', new Int32Array(Float32Array.of(...slopes, 0, 0).buffer)),
        array('KeyAttrRefCount', [Object.keys(keys).length]),
      ],
    )
  }

  toString() {
    return flat([
      '; FBX 7.4.0 project file',
      ['FBXHeaderExtension:  {', 'FBXVersion: 7400', '}'],
      ['GlobalSettings:  {', properties(this.settings), '}'],
      ['Objects:  {', this.objects, '}'],
      ['Connections:  {', this.links, '}', ''],
    ])
  }
}

const ticks = (seconds) => Math.round(seconds * 46_186_158_000)

export const read = (file, files) => readModelData(String(file), files)

export const rounded = (values) => [...values].map((value) => Math.round(value * 1e4) / 1e4 + 0)

export const placeOf = (scene, name) => rounded(scene.getObjectByName(name).getWorldPosition(new Vector3()))
