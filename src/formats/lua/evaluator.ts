import type * as Lua from 'luaparse'
import { suggest } from '../near-names.js'
import { applyBinary, applyUnary, isTrue, OperandError } from './operators.js'
import { DEEPEST, rangeOf, TOO_DEEP } from './parse-lua.js'
import type { Problems } from './problems.js'
import { BROKEN, LuaTable, readNumber, shown, type Entry, type LuaKey, type LuaValue } from './values.js'

type Operation = Lua.BinaryExpression | Lua.LogicalExpression
type Lookup = Lua.IndexExpression | Lua.MemberExpression

const MOST_NAMES_COMPARED = 200
const LONGEST_NAME_COMPARED = 40

const isOperation = (node: Lua.Expression): node is Operation =>
  node.type === 'BinaryExpression' || node.type === 'LogicalExpression'

const suggestName = (wrong: string, names: readonly string[]): string =>
  suggest(
    wrong.slice(0, LONGEST_NAME_COMPARED),
    names.slice(0, MOST_NAMES_COMPARED).map((name) => name.slice(0, LONGEST_NAME_COMPARED)),
  )

/** Works out the value of expressions that are data. Each is visited once, so the time is bounded by the file's size. */
export class Evaluator {
  /** The globals, then the locals of each open block. */
  readonly scopes = [new LuaTable()]
  private depth = 0

  constructor(private readonly problems: Problems) {}

  value(node: Lua.Expression): LuaValue {
    if (++this.depth > DEEPEST) this.problems.giveUp(rangeOf(node)[0], TOO_DEEP)
    const value = this.compute(node)
    this.depth--
    return value
  }

  entry(node: Lua.Expression): Entry {
    return { value: this.value(node), at: rangeOf(node)[0] }
  }

  scopeOf(name: string): LuaTable {
    return this.scopes.findLast((scope) => scope.has(name)) ?? this.scopes[0]
  }

  /** The table and key that `a.b` or `a[b]` names, unless either is in error. */
  slot(node: Lookup): [LuaTable, LuaKey] | undefined {
    const table = this.value(node.base)
    const key = node.type === 'MemberExpression' ? node.identifier.name : this.key(node.index)
    if (table instanceof LuaTable) return key === BROKEN ? undefined : [table, key]
    if (table !== BROKEN) this.fail(node, `${shown(table)} is not a table, so it has no entry ${shown(key)}.`)
    return undefined
  }

  refuse(node: Lua.Node, what: string): typeof BROKEN {
    return this.fail(node, `${what} cannot be used, as the file is read as data and never run. Write out its result.`)
  }

  private fail(node: Lua.Node, cause: string): typeof BROKEN {
    this.problems.error(rangeOf(node)[0], cause)
    return BROKEN
  }

  private spelling(node: Lua.Node): string {
    return this.problems.text.slice(rangeOf(node)[0], rangeOf(node)[1])
  }

  private compute(node: Lua.Expression): LuaValue {
    switch (node.type) {
      case 'NumericLiteral':
        return /x/i.test(node.raw) ? readNumber(this.spelling(node)) : node.value
      case 'StringLiteral':
        // What is not ASCII was hidden from the parser.
        return this.spelling(node) === node.raw ? node.value : this.spelling(node).replace(/^(\[=*)?.|.$/gs, '')
      case 'BooleanLiteral':
        return node.value
      case 'NilLiteral':
        return undefined
      case 'TableConstructorExpression':
        return this.table(node)
      case 'Identifier':
        return this.variable(node)
      case 'MemberExpression':
      case 'IndexExpression':
        return this.lookUp(node)
      case 'UnaryExpression':
        return this.unary(node)
      case 'BinaryExpression':
      case 'LogicalExpression':
        return this.chain(node)
      case 'FunctionDeclaration':
        return this.refuse(node, 'a function')
      case 'VarargLiteral':
        return this.refuse(node, '"..."')
      default:
        return this.refuse(node, `a call to ${shown(this.spelling(node.base))}`)
    }
  }

  private variable(node: Lua.Identifier): LuaValue {
    const found = this.scopeOf(node.name).get(node.name)
    if (found) return found.value
    const names = [...new Set(this.scopes.flatMap((scope) => scope.names()))]
    const fix = names.length > 0 ? suggestName(node.name, names) : 'Give it a value above, with "local".'
    return this.fail(node, `there is no variable ${shown(node.name)}. ${fix}`)
  }

  private lookUp(node: Lookup): LuaValue {
    if (node.base.type === 'Identifier' && this.spelling(node) === 'math.pi' && !this.scopeOf('math').has('math')) {
      return Math.PI
    }
    const slot = this.slot(node)
    if (!slot) return BROKEN
    const [table, key] = slot
    const found = table.get(key)
    if (!found && this.problems.takesWarnings) {
      const fix = typeof key === 'string' ? ` ${suggestName(key, table.names())}` : ''
      this.problems.warn(rangeOf(node)[0], `the table has no entry ${shown(key)}, so this is nil.${fix}`)
    }
    return found?.value
  }

  private key(node: Lua.Expression): LuaKey | typeof BROKEN {
    const key = this.value(node)
    return key === undefined || Number.isNaN(key) ? this.fail(node, `${shown(key)} cannot be a key.`) : key
  }

  private table({ fields }: Lua.TableConstructorExpression): LuaTable | typeof BROKEN {
    const table = new LuaTable()
    let [listed, isWhole] = [0, true]
    for (const field of fields) {
      const isListed = field.type === 'TableValue'
      const key = isListed ? ++listed : field.type === 'TableKey' ? this.key(field.key) : field.key.name
      const value = this.value(field.value)
      const [at] = rangeOf(field)
      if (key === BROKEN) {
        isWhole = false
        continue
      }
      const earlier = table.get(key)
      if (earlier) {
        // Lua stores the plain entries last.
        const keepsEarlier = !isListed && Number.isInteger(key) && Number(key) >= 1 && Number(key) <= listed
        const place = this.problems.placeOf(earlier.at)
        this.problems.warn(
          at,
          `the key ${shown(key)} is also set at ${place}. ${keepsEarlier ? 'That' : 'This'} one counts.`,
        )
        if (keepsEarlier) continue
      }
      if (value === undefined) table.delete(key)
      else table.set(key, { value, at })
    }
    return isWhole ? table : BROKEN
  }

  private unary(node: Lua.UnaryExpression): LuaValue {
    const { operator, argument } = node
    const value = this.value(argument)
    // Only a float has a negative zero.
    if (value === 0 && operator === '-' && argument.type === 'NumericLiteral' && argument.raw.includes('.')) return -0
    return value === BROKEN ? BROKEN : this.attempt(node, () => applyUnary(operator, value))
  }

  /** `a + b + c` leans left, and is followed in a loop so that its length is no depth. */
  private chain(last: Operation): LuaValue {
    const steps: Operation[] = []
    let first: Lua.Expression = last
    for (; isOperation(first); first = first.left) steps.push(first)
    return steps.reduceRight<LuaValue>((left, step) => {
      if (step.type === 'LogicalExpression') {
        return left === BROKEN || isTrue(left) === (step.operator === 'or') ? left : this.value(step.right)
      }
      const right = this.value(step.right)
      if (left === BROKEN || right === BROKEN) return BROKEN
      return this.attempt(step, () => applyBinary(step.operator, left, right))
    }, this.value(first))
  }

  private attempt(node: Operation | Lua.UnaryExpression, apply: () => LuaValue): LuaValue {
    try {
      return apply()
    } catch (error) {
      if (!(error instanceof OperandError)) throw error
      return this.fail(node, `"${node.operator}" ${error.message}`)
    }
  }
}
