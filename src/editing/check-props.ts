import type { ComponentDescription, ComponentDescriptions, Fields } from '../contracts/descriptions.js'
import { toError } from '../formats/describe.js'
import { GaveUp, Problems } from '../formats/lua/problems.js'
import { suggest } from '../formats/near-names.js'
import { own } from '../formats/own.js'
import { parseXml } from '../formats/xml/parse-xml.js'
import { BUILT_IN, descriptionOf, fieldOf } from '../level/descriptions/built-in.js'
import { attributesOf } from '../level/write-props.js'
import { newAttributes } from '../level/write-tag.js'
import { PropReader } from '../level/xml/read-props.js'

export type Props = Readonly<Record<string, unknown>>

export function described(type: string, components: ComponentDescriptions | undefined): ComponentDescription {
  const description = descriptionOf(type, components)
  if (description) return description
  throw new Error(`There is no component <${type}>. ${suggest(type, Object.keys({ ...BUILT_IN, ...components }))}`)
}

/** A prop as it would be after saving and opening. */
function readBack(type: string, key: string, props: Props, fields: Fields): unknown {
  let attributes: string
  try {
    attributes = newAttributes(attributesOf(key, props, fields))
  } catch (error) {
    throw new Error(`<${type}> ${toError(error).message}`, { cause: error })
  }
  if (!attributes) return undefined
  const problems = new Problems('', `<${type}${attributes}/>`)
  try {
    const read = new PropReader(problems).read(parseXml(problems), {
      [key]: { ...fieldOf(fields, key, props)!, when: undefined },
    })
    if (problems.errors === 0) return read![key]
  } catch (error) {
    if (!(error instanceof GaveUp)) throw error
  }
  throw new Error(problems.list()[0].message.replace(/^\S+ /, ''))
}

/** `before` with `changes`, as a file would give them back, or `before` itself. Throws where a file cannot hold them. */
export function changedProps(type: string, before: Props, changes: Props, fields: Fields): Props {
  const after: Record<string, unknown> = { ...before, ...changes }
  const dependents = Object.keys(before).filter((key) => Object.hasOwn(changes, own(fields, key)?.when?.prop ?? ''))
  let changed = false
  for (const key of new Set([...Object.keys(changes), ...dependents])) {
    const value = readBack(type, key, after, fields)
    const same = JSON.stringify(value) === JSON.stringify(own(before, key))
    changed ||= !same
    if (value === undefined) delete after[key]
    else after[key] = same ? before[key] : value
  }
  const missing = Object.keys(fields).find((key) => fields[key].required && after[key] === undefined)
  if (missing) throw new Error(`<${type}> needs the prop "${missing}".`)
  return changed ? after : before
}
