import { decodeInSteps } from '../decode-text.js'
import type { Steps } from '../steps.js'
import { FbxObject } from './object.js'
import { parseAscii } from './parse-ascii.js'
import { parseBinary } from './parse-binary.js'
import { asText, child, childrenNamed, damaged, textIn, type FbxRecord } from './record.js'

const OBJECTS_A_STEP = 100
const CONNECTIONS_A_STEP = 500

export interface FbxDocument {
  readonly version: number
  readonly settings: FbxObject
  readonly objects: FbxObject[]
  /** Blender has its own ways with scale, colour and shininess. */
  readonly fromBlender: boolean
}

/** Checks the whole structure of an FBX file of either encoding, and connects its objects. */
export function* parseFbx(bytes: Uint8Array): Steps<FbxDocument> {
  const binary = String.fromCharCode(...bytes.subarray(0, 11)) === 'Kaydara FBX'
  const { root, version, counts } = yield* binary ? parseBinary(bytes) : parseAscii(yield* decodeInSteps(bytes))
  const section = (name: string): FbxRecord => {
    const found = child(root, name)
    if (!found) throw damaged(counts, root.at, `the file ends without its ${name}`)
    return found
  }

  const templates = new Map<string, FbxObject>()
  for (const type of childrenNamed(child(root, 'Definitions'), 'ObjectType')) {
    const template = child(type, 'PropertyTemplate')
    if (template) templates.set(asText(type.values[0]), new FbxObject(template, counts))
  }
  const objects = new Map<string, FbxObject>()
  for (const [i, record] of section('Objects').children.entries()) {
    if (i % OBJECTS_A_STEP === 0) yield
    objects.set(asText(record.values[0]), new FbxObject(record, counts, templates.get(record.name)))
  }

  for (const [i, { values }] of childrenNamed(section('Connections'), 'C').entries()) {
    if (i % CONNECTIONS_A_STEP === 0) yield
    const [type, fromId, toId, property = ''] = values.map(asText)
    const [from, to] = [objects.get(fromId), objects.get(toId)]
    if (!from || !to || !type.startsWith('O')) continue
    from.outputs.push({ object: to, property })
    to.inputs.push({ object: from, property })
  }
  return {
    version,
    settings: new FbxObject(child(root, 'GlobalSettings') ?? root, counts),
    objects: [...objects.values()],
    fromBlender: textIn(child(root, 'FBXHeaderExtension'), 'Creator').startsWith('Blender'),
  }
}
