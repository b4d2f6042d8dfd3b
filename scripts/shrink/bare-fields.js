import { nodesOf } from './syntax.js'

/** The fields that a constructor sets before it does anything that could find them missing. */
function setAtOnce(constructor) {
  const names = []
  for (const { expression } of constructor?.value.body.body ?? []) {
    const { operator, left, right } = expression ?? {}
    if (operator !== '=' || left.object?.type !== 'ThisExpression' || left.computed || right.type !== 'Identifier')
      break
    names.push(left.property.name)
  }
  return names
}

/**
 * Drops the declaration that tsc writes for a constructor's `private x`, since the constructor's first act is to set it.
 * A class with a base keeps them, because the base could have a setter of that name.
 */
export function bareFields(script) {
  return nodesOf('script.js', script)
    .filter(({ type, superClass }) => type === 'ClassDeclaration' && !superClass)
    .flatMap(({ body: { body } }) => {
      const names = setAtOnce(body.find(({ kind }) => kind === 'constructor'))
      return body.filter(
        (each) =>
          each.type === 'PropertyDefinition' &&
          !each.value &&
          !each.static &&
          !each.computed &&
          names.includes(each.key.name),
      )
    })
    .map(({ start, end, key }) => ({
      start,
      end,
      text: script.slice(start, end).match(/\/\*.*\*\//)?.[0] ?? `/* ${key.name} */`,
    }))
}
