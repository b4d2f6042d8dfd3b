import type { ReactElement } from 'react'
import { OVERLAY_KINDS, type OverlayKind } from '../../src/diagnostics/overlays/overlays.js'
import { Toggle } from '../ui/index.js'
import type { Controls } from './controls.js'

const WORDS: Record<OverlayKind, [label: string, help: string]> = {
  colliders: ['Colliders', 'The shapes that physics sees.'],
  bounds: ['Bounds', 'A box round each actor and mesh, coloured by whether it is batched.'],
  lightRanges: ['Light ranges', 'How far each light reaches.'],
  clusters: ['Light clusters', 'Tints each pixel by how many lights it has to add up.'],
  shadowAtlas: ['Shadow atlas', 'An inset of what each light’s shadow sees.'],
  navigation: ['Navigation', 'Graphs, navmeshes, and the agents on them.'],
}

export function OverlaysTab({ controls }: { controls: Controls }): ReactElement {
  return (
    <ul className="fl-scroll fl-switches">
      {OVERLAY_KINDS.map((kind) => (
        <li key={kind}>
          <Toggle
            label={WORDS[kind][0]}
            checked={controls.overlays.isOn(kind)}
            onChange={(on) => controls.showOverlay(kind, on)}
          />
          <p className="fl-dim">{WORDS[kind][1]}</p>
        </li>
      ))}
    </ul>
  )
}
