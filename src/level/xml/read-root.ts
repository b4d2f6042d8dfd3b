import { describe } from '../../formats/describe.js'
import type { Problem, Problems } from '../../formats/lua/problems.js'
import { attempt, withLf } from '../../formats/scene-settings/text.js'
import { decodeXml, type XmlText } from '../../formats/xml/encoding.js'
import { parseXml, type XmlElement } from '../../formats/xml/parse-xml.js'
import { scanTag } from '../../formats/xml/tag.js'
import { prop } from '../descriptions/prop.js'
import { PropReader } from './read-props.js'

/** Of both levels and worlds. */
export const VERSION = 1

const ROOT = { version: prop.text(), name: prop.text() }

function checkRoot(root: XmlElement, kind: 'level' | 'world', problems: Problems): void {
  const other = kind === 'level' ? 'world' : 'level'
  if (root.name === other)
    problems.giveUp(
      root.start,
      `this is a ${other}, not a ${kind}. Load it with <${other === 'world' ? 'World' : 'Level'}>.`,
    )
  if (root.name !== kind)
    problems.giveUp(root.start, `the file starts with <${root.name.slice(0, 80)}>. A ${kind} starts with <${kind}>.`)
  const { version = '1' } = root.attributes
  const number = /^\s*\d+(\.\d+)?\s*$/.test(version) ? Number(version) : 0
  if (number === VERSION) return
  problems.giveUp(
    scanTag(problems.text, root).attributes.get('version')!.start,
    number > VERSION
      ? `this ${kind} is version ${number}, and this Footlight reads up to version ${VERSION}. Upgrade Footlight.`
      : `<${kind}> has version=${describe(version)}. Give ${VERSION}.`,
  )
}

/** Decodes and parses a file, checks its root and version, and hands the root to `read`. */
export function readRoot<T>(
  bytes: Uint8Array,
  file: string,
  kind: 'level' | 'world',
  read: (root: XmlElement, problems: Problems) => T,
): { value: T | undefined; problems: Problem[] } {
  let decoded: XmlText
  return attempt(
    bytes,
    file,
    () => withLf((decoded = decodeXml(bytes)).text),
    (problems) => {
      const { text, fault } = decoded
      if (fault) problems.giveUp(withLf(text.slice(0, fault.at)).length, fault.cause)
      if (!/\S/.test(text)) problems.giveUp(0, `the file is empty. Copy or save it again.`)
      const root = parseXml(problems)
      checkRoot(root, kind, problems)
      new PropReader(problems).read(root, ROOT)
      return read(root, problems)
    },
  )
}
