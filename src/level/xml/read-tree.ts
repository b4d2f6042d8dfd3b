import type { ComponentDescriptions } from '../../contracts/descriptions.js'
import type { Problems } from '../../formats/lua/problems.js'
import { didYouMean } from '../../formats/near-names.js'
import type { XmlElement } from '../../formats/xml/parse-xml.js'
import { BUILT_IN, descriptionOf } from '../descriptions/built-in.js'
import { createIds, createPlaces } from '../read-nodes.js'
import type { LevelNode, LevelTree } from '../tree.js'
import { PropReader } from './read-props.js'

interface TreeOptions {
  file: string
  components?: ComponentDescriptions
  idOf?: ReturnType<typeof createIds>
}

/** `found` hears which element each node came from. */
export function readTree(
  root: XmlElement,
  problems: Problems,
  { file, components, idOf = createIds() }: TreeOptions,
  found?: (node: LevelNode, element: XmlElement) => void,
): LevelTree {
  const placeOf = createPlaces(file, problems.text)
  const reader = new PropReader(problems)

  function unknown({ name, start }: XmlElement): undefined {
    const advice =
      didYouMean(name, Object.keys({ ...BUILT_IN, ...components })) ??
      'If it is the game\'s own, describe it in the "components" of <Level>, or with --components on the command line.'
    problems.error(start, `there is no component <${name.slice(0, 80)}>. ${advice}`)
    return undefined
  }

  /** What is inside an element that is left out is still checked, with no `parent`. */
  function read(elements: readonly XmlElement[], parent: string | undefined): LevelNode[] {
    const nodes: LevelNode[] = []
    for (const element of elements) {
      const { name: type, children } = element
      const description = descriptionOf(type, components)
      const props = description ? reader.read(element, description.props) : unknown(element)
      const childless = description?.children === false
      if (childless && children.length > 0)
        problems.error(children[0].start, `<${type}> cannot hold <${children[0].name}>. Put it beside it.`)
      if (!props || parent === undefined) {
        read(children, undefined)
        continue
      }
      const id = idOf(type, props, parent)
      const place = placeOf(element.start)
      const node = { id, type, props, children: read(children, childless ? undefined : id), place }
      found?.(node, element)
      nodes.push(node)
    }
    return nodes
  }

  const { name } = root.attributes
  return { ...(name !== undefined && { name }), nodes: read(root.children, '') }
}
