import type { Object3D } from 'three'
import { PartialLevels } from '../contracts/partial-levels.js'
import type { Engine } from '../kernel/engine.js'

export const isPartial = ({ systems }: Engine, scope: string): boolean =>
  systems.find(PartialLevels)?.covers(scope) ?? false

/** Apart from `findFrom`, in every call of which its closures would allocate. */
function findOwn({ names }: Engine, name: string, from: string): Object3D | undefined {
  const all: readonly (Object3D & { scope?: string })[] = names.all(name)
  const near = all.filter((each) => !each.scope || each.name !== name || each.scope === from)
  return near.find(({ scope }) => scope === from) ?? (near.length === 1 ? near[0] : undefined)
}

/** `engine.find`, but while a level is partly mounted, a neighbour's namesake does not stand in for what it lacks. */
export const findFrom = (engine: Engine, name: string, scope: string): Object3D | undefined =>
  isPartial(engine, scope) ? findOwn(engine, name, scope) : engine.find(name, scope)
