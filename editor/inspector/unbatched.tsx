import { useCallback, type ReactElement } from 'react'
import type { Object3D } from 'three'
import { whyUnbatched } from '../../src/diagnostics/why-unbatched.js'
import type { Engine } from '../../src/kernel/engine.js'
import { ActorObject } from '../../src/render/actor.js'
import { Stage } from '../../src/scene/stage.js'
import { count } from './format.js'
import { nameOf } from './survey.js'
import { useSample } from './use-sample.js'

const MOST_REASONS = 20
const MOST_NAMED = 3

/** Goes to these objects in the scene's tree. */
export type Show = (objects: readonly Object3D[], label: string) => void

/** The actors that draw something and share no batch, by reason, with the most common first. */
export function listUnbatched(engine: Engine): [reason: string, actors: Object3D[]][] {
  const byReason = new Map<string, Object3D[]>()
  for (const node of engine.system(Stage).nodes) {
    if (!(node instanceof ActorObject) || !node.content?.root || !node.shown) continue
    for (const reason of whyUnbatched(node)?.split('\n') ?? []) {
      if (!byReason.get(reason)?.push(node)) byReason.set(reason, [node])
    }
  }
  return [...byReason].toSorted((a, b) => b[1].length - a[1].length)
}

const examplesOf = (actors: readonly Object3D[]): Object3D[] =>
  [...actors.filter(({ name }) => name), ...actors.filter(({ name }) => !name)].slice(0, MOST_NAMED)

/** Its name, or else that of what it is in. */
function placeOf(actor: Object3D): string {
  let named: Object3D | null = actor
  while (named && !named.name) named = named.parent
  return named && named !== actor ? `${nameOf(actor)} in ${nameOf(named)}` : nameOf(actor)
}

export function Unbatched({ engine, onShow }: { engine: Engine; onShow: Show }): ReactElement {
  const reasons = useSample(useCallback(() => listUnbatched(engine), [engine]))
  if (reasons.length === 0) return <p className="fl-dim">Every actor that is drawn shares a batch.</p>
  return (
    <ul className="fl-reasons">
      {reasons.slice(0, MOST_REASONS).map(([reason, actors]) => (
        <li key={reason}>
          <span className="fl-badge fl-warn">{count(actors.length)}</span>
          <p>
            {examplesOf(actors).map((actor) => (
              <button key={actor.id} type="button" className="fl-link" onClick={() => onShow([actor], '')}>
                {placeOf(actor)}
              </button>
            ))}
            {actors.length > MOST_NAMED && (
              <button type="button" className="fl-link" onClick={() => onShow(actors, 'Not batched')}>
                Show all {count(actors.length)}
              </button>
            )}
            <span className="fl-dim">{reason}</span>
          </p>
        </li>
      ))}
      {reasons.length > MOST_REASONS && (
        <li className="fl-dim">And {count(reasons.length - MOST_REASONS)} rarer reasons.</li>
      )}
    </ul>
  )
}
