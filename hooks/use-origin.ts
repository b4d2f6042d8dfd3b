import { useContext, useEffect, useLayoutEffect } from 'react'
import type { Engine } from '../src/kernel/engine.js'
import { Stays } from '../src/memory/stays.js'
import { ScopeContext } from './scope-context.js'
import { useEngine } from './use-engine.js'

/** Counts what the next effects make as this component's level's. React runs effects in order, so no more is needed. */
function useOrigin(engine: Engine): void {
  const { origins, loop } = engine
  const stays = engine.system(Stays)
  const scope = useContext(ScopeContext)
  const enter = (): void => {
    if (scope && !origins.current) loop.defer(origins.leave)
    origins.current = stays.of(scope)
  }
  // Outside levels it only ends the turn of a level whose effects ran just before, so with none loaded it need not run again.
  const turn = scope || stays.tracing ? enter : undefined
  /* oxlint-disable react-hooks/exhaustive-deps -- `turn` stands for `enter` */
  useLayoutEffect(enter, [turn])
  useEffect(enter, [turn])
  /* oxlint-enable react-hooks/exhaustive-deps */
}

/** The engine, for a component whose effects may make things that its level should answer for. */
export function useTracedEngine(): Engine {
  const engine = useEngine()
  useOrigin(engine)
  return engine
}
