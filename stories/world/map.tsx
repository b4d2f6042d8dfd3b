import { Anchor, useEngine, useTask, useWorld, type LevelState } from 'footlight'
import { useRef, type ReactElement } from 'react'
import { SIDE, TILE } from './shire.js'

const COLORS: Record<LevelState, string> = {
  unloaded: '#ffffff22',
  loading: '#f2c14e',
  loaded: '#7fd17f',
  unloading: '#7f9fd1',
  failed: '#e5534b',
}

/** Every level as a square in the colour of its state, and the camera with its two distances. */
export function WorldMap({ loadWithin, unloadBeyond }: { loadWithin: number; unloadBeyond: number }): ReactElement {
  const engine = useEngine()
  const { levels } = useWorld()
  const marker = useRef<SVGGElement>(null)
  useTask({
    update: () => {
      const { x, z } = engine.camera.position
      marker.current?.setAttribute('transform', `translate(${x} ${z})`)
    },
  })
  const loaded = levels.filter(({ state }) => state === 'loaded').length
  return (
    <Anchor at="top-right">
      <div style={{ background: '#10151fd9', borderRadius: 8, padding: 8, fontSize: 12, textAlign: 'center' }}>
        <svg width={150} height={150} viewBox={`${-TILE / 2} ${-TILE / 2} ${SIDE * TILE} ${SIDE * TILE}`} aria-hidden>
          {levels.map(({ name, position: [x, , z], state }) => (
            <rect key={name} x={x - 21} y={z - 21} width={42} height={42} rx={6} fill={COLORS[state]} />
          ))}
          <g ref={marker} fill="none" stroke="white" strokeWidth={3}>
            <circle r={loadWithin} />
            <circle r={unloadBeyond} strokeDasharray="10 10" opacity={0.6} />
            <circle r={10} fill="white" stroke="#10151f" />
          </g>
        </svg>
        <div>
          {loaded} of {levels.length} levels loaded
        </div>
      </div>
    </Anchor>
  )
}
