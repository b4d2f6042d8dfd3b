import type * as Lua from 'luaparse'
import { Evaluator } from './evaluator.js'
import { DEEPEST, parseLua, rangeOf, TOO_DEEP } from './parse-lua.js'
import { GaveUp, type Problems } from './problems.js'
import { LuaTable, type Entry } from './values.js'

const REFUSED: Readonly<Record<string, string>> = {
  ForNumericStatement: 'a "for" loop',
  ForGenericStatement: 'a "for" loop',
  WhileStatement: 'a "while" loop',
  RepeatStatement: 'a "repeat" loop',
  IfStatement: 'an "if"',
  FunctionDeclaration: 'a function',
  GotoStatement: 'a "goto"',
  LabelStatement: 'a label',
}

export interface LuaData {
  readonly returned: Entry | undefined
  readonly globals: LuaTable
}

/** Reads Lua that is only data: tables, variables and operators. Nothing is run. Throws `GaveUp` where it cannot go on. */
export function readLua(problems: Problems): LuaData {
  const evaluator = new Evaluator(problems)
  const { scopes } = evaluator
  let skipped = false

  function assign({ type, variables, init }: Lua.LocalStatement | Lua.AssignmentStatement): void {
    const slots = variables.map((target) => {
      if (target.type !== 'Identifier') return evaluator.slot(target)
      return [
        type === 'LocalStatement' ? scopes[scopes.length - 1] : evaluator.scopeOf(target.name),
        target.name,
      ] as const
    })
    const values = init.map((node) => evaluator.value(node))
    slots.forEach((slot, i) => {
      if (!slot) skipped = true
      // A variable that is nil still hides an outer one.
      else if (values[i] === undefined && variables[i].type !== 'Identifier') slot[0].delete(slot[1])
      else slot[0].set(slot[1], { value: values[i], at: rangeOf(variables[i])[0] })
    })
  }

  function block(body: readonly Lua.Statement[]): Entry | undefined {
    if (scopes.push(new LuaTable()) > DEEPEST && body.length > 0) problems.giveUp(rangeOf(body[0])[0], TOO_DEEP)
    let returned: Entry | undefined
    for (const statement of body) {
      if (statement.type === 'LocalStatement' || statement.type === 'AssignmentStatement') assign(statement)
      else if (statement.type === 'DoStatement') returned = block(statement.body)
      else if (statement.type === 'ReturnStatement') {
        const [first, ...rest] = statement.arguments.map((node) => evaluator.entry(node))
        if (rest.length > 0) problems.giveUp(rest[0].at, 'the file returns more than one value. Return one table.')
        returned = first ?? { value: undefined, at: rangeOf(statement)[0] }
      } else {
        if (statement.type === 'CallStatement') evaluator.value(statement.expression)
        else evaluator.refuse(statement, REFUSED[statement.type] ?? 'this statement')
        skipped = true
      }
      if (returned) break
    }
    scopes.pop()
    return returned
  }

  const returned = block(parseLua(problems).body)
  // Whatever the statement would have made is missing, and would only cause more errors.
  if (skipped) throw new GaveUp()
  return { returned, globals: scopes[0] }
}
