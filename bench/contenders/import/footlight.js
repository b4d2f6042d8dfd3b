import { readModel } from '../../../src/assets/read-model.ts'
import { DiskSource } from '../../../src/cli/model/disk-source.ts'
import { convertModel } from '../../../src/cli/model/convert-model.ts'
import { readWhole } from '../../../src/cli/files.ts'
import { originalOf, toBuffer } from './files.js'

export default async function setUp(params) {
  const input = { path: params.path ?? 'character.fbx', data: originalOf(params), read: readWhole, warn() {} }
  const data = params.convert ? toBuffer(await convertModel(input)) : input.data
  return { frame: () => readModel(data, new DiskSource(input)) }
}
