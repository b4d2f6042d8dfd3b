import { Grid, TransformControls } from '@react-three/drei'
import { createPortal } from '@react-three/fiber'
import { useCallback, useRef, useState, type ReactElement } from 'react'
import { DoubleSide, Scene, type Mesh, type ShaderMaterial } from 'three'
import { useLifetime } from '../../hooks/use-lifetime.js'
import { useTask } from '../../hooks/use-task.js'
import { Priority } from '../../src/kernel/task.js'
import { TargetKeeper } from '../../src/render/target-keeper.js'
import type { Gizmo, Handles } from './gizmo.js'
import type { View } from './view.js'

/** The grid fades out at this many times the camera's distance from its target. */
const GRID_REACH = 4

/** Its squares grow tenfold as the camera backs away. It lies just under the ground, so that a floor there covers it. */
function fitGrid(grid: Mesh, { lens }: View): void {
  const { position } = lens.camera
  const distance = Math.max(lens.distance, Math.abs(position.y), 2)
  const cell = 10 ** Math.max(0, Math.floor(Math.log10(distance / 6)))
  const { uniforms } = grid.material as ShaderMaterial
  grid.position.y = -distance * 5e-4
  uniforms.cellSize.value = cell
  uniforms.sectionSize.value = 10 * cell
  uniforms.fadeDistance.value = GRID_REACH * distance
}

/** The grid and the gizmo. They have a scene of their own, so that no shadow, mirror, ray or bake meets them. */
export function Helpers({ view, gizmo, surface }: { view: View; gizmo: Gizmo; surface: HTMLElement }): ReactElement {
  const { engine, pacing } = view
  const [scene] = useState(() => new Scene().add(gizmo.pivot))
  const [keeper] = useState(() => new TargetKeeper())
  const grid = useRef<Mesh>(null)
  const hold = useCallback((handles: unknown) => void (handles && (gizmo.handles = handles as Handles)), [gizmo])
  // drei leaves the handles' listeners and buffers behind.
  useLifetime(() => () => gizmo.handles?.dispose(), [gizmo])
  useTask({
    name: 'editor gizmo',
    priority: Priority.last + 1,
    render() {
      const { renderer, stats, camera } = engine
      gizmo.sync()
      if (!renderer || view.bare || !grid.current) return
      const { drawCalls, triangles } = stats
      fitGrid(grid.current, view)
      keeper.save(renderer)
      try {
        renderer.setRenderTarget(null)
        renderer.autoClear = false
        renderer.render(scene, camera)
      } finally {
        keeper.restore(renderer)
        Object.assign(stats, { drawCalls, triangles })
      }
    },
  })
  return createPortal(
    <>
      <Grid
        ref={grid}
        args={[2, 2]}
        infiniteGrid
        followCamera
        side={DoubleSide}
        cellColor="#5c626e"
        sectionColor="#7f8899"
        cellThickness={0.7}
        fadeStrength={2}
        material-depthWrite={false}
      />
      <TransformControls
        ref={hold}
        object={gizmo.pivot}
        domElement={surface}
        size={0.8}
        onChange={pacing.invalidate}
        onMouseDown={gizmo.begin}
        onObjectChange={gizmo.update}
        onMouseUp={gizmo.end}
      />
    </>,
    scene,
  )
}
