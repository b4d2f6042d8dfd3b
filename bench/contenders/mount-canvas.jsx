import { advance, Canvas, useStore } from '@react-three/fiber'
import { useEffect } from 'react'
import { createRoot } from 'react-dom/client'

function Mounted({ onMount }) {
  const store = useStore()
  useEffect(() => onMount(store), [store, onMount])
  return null
}

/** Mounts a scene on bare react-three-fiber, drawn once per frame. `props` go to the Canvas. */
export async function mountCanvas(host, scene, props) {
  const store = await new Promise((resolve) => {
    createRoot(host).render(
      <Canvas frameloop="never" flat dpr={1} gl={{ antialias: false, alpha: false }} {...props}>
        {scene}
        <Mounted onMount={resolve} />
      </Canvas>,
    )
  })
  // Libraries register their children through state, which takes another commit.
  await new Promise((resolve) => setTimeout(resolve, 100))
  const { gl } = store.getState()
  return {
    gl: gl.getContext(),
    drawCalls: () => gl.info.render.calls,
    frame: (index) => advance((index + 1) / 60, true, store.getState()),
  }
}
