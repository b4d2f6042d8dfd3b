import { OrbitControls } from '@react-three/drei'
import type { Meta, StoryObj } from '@storybook/react-vite'
import { Actor, Game, Light, useEngine } from 'footlight'
import { useEffect, useState, type DragEvent, type ReactElement } from 'react'
import { Backdrop, STONE } from './set/backdrop.js'
import { slider } from './set/controls.js'
import { droppedFiles, nameOf, serveFiles, type Drop } from './viewer/dropped-files.js'
import { Choice, Panel } from './viewer/panel.js'
import { Stand, type Facts } from './viewer/stand.js'

interface Args {
  skeleton: boolean
  speed: number
}

const SAMPLES: Drop = { models: ['guard.glb', 'lantern.glb'], close() {} }

function Problems({ onProblem }: { onProblem: (add: (known: string[]) => string[]) => void }): null {
  const { log } = useEngine()
  useEffect(() => log.addSink(({ message }) => onProblem((known) => [...known, message]), 'warn'), [log, onProblem])
  return null
}

function Viewer({ skeleton, speed }: Args): ReactElement {
  const [{ drop, chosen }, setShown] = useState({ drop: SAMPLES, chosen: 0 })
  const [facts, setFacts] = useState<Facts>()
  const [clip, setClip] = useState(0)
  const [problems, setProblems] = useState<string[]>([])
  useEffect(() => () => drop.close(), [drop])

  const show = (from: Drop, index: number): void => {
    setShown({ drop: from, chosen: index })
    setFacts(undefined)
    setClip(0)
    setProblems(from.models.length > 0 ? [] : ['None of those files is a model.'])
  }
  const open = (files: File[]): void => void (files.length > 0 && show(serveFiles(files), 0))
  const onDrop = (event: DragEvent): void => {
    event.preventDefault()
    droppedFiles(event.dataTransfer).then(open, (error: Error) => setProblems([error.message]))
  }
  const model = drop.models[chosen]

  return (
    <div
      style={{ position: 'relative', height: '100%' }}
      onDragOver={(event) => event.preventDefault()}
      onDrop={onDrop}
    >
      <Game camera={{ position: [1.2, 2, 5], fov: 36 }}>
        <Problems onProblem={setProblems} />
        <Backdrop wall={false} />
        <Light
          type="spot"
          position={[-1.5, 4.5, 4]}
          target={[0, 1, 0]}
          intensity={70}
          range={14}
          angle={0.5}
          penumbra={0.6}
          shadow
        />
        <Actor static shape="cylinder" size={[2.6, 0.2, 2.6]} position={[0, 0.1, 0]} material={STONE.dressed} />
        <group position={[0, 0.2, 0]}>
          {model && <Stand key={model} {...{ model, speed, skeleton }} clip={facts?.clips[clip]} onFacts={setFacts} />}
        </group>
        <OrbitControls target={[-0.8, 1, 0]} enableDamping={false} />
      </Game>
      <Panel onFiles={open}>
        <Choice
          label="Model"
          options={drop.models.map(nameOf)}
          chosen={chosen}
          onChoose={(index) => show(drop, index)}
        />
        {facts && (
          <>
            <Choice label="Clip" options={[...facts.clips, 'At rest']} chosen={clip} onChoose={setClip} />
            <span>{[...facts.size].map((side) => side.toPrecision(3)).join(' × ')} m</span>
            <span>{facts.triangles.toLocaleString('en')} triangles</span>
            <details>
              <summary>
                {facts.nodes} nodes in {facts.levels} levels
              </summary>
              <pre>{facts.tree}</pre>
            </details>
          </>
        )}
        {problems.map((problem, i) => (
          <span key={i} role="alert" style={{ color: '#ff9d8f', overflowWrap: 'anywhere' }}>
            {problem}
          </span>
        ))}
      </Panel>
    </div>
  )
}

/** Drop a model with its textures, or their folder. It is read in the page and sent nowhere. */
const meta = {
  title: 'Samples/Model viewer',
  component: Viewer,
  args: { skeleton: false, speed: 1 },
  argTypes: {
    skeleton: { description: 'Draws the bones through the model.' },
    speed: { description: "The clip's speed.", ...slider(-2, 2, 0.1) },
  },
} satisfies Meta<typeof Viewer>

export default meta

export const ModelViewer: StoryObj<typeof meta> = {}
