import { Light } from 'footlight'
import type { ReactElement } from 'react'
import { Banner, Barrel, Chain, Chandelier, Crate, Rubble, Table } from './furniture.js'
import { VAULT_RADIUS } from './geometries.js'
import { ArcadeBay, Ceiling, Dais, Pillar, SIDES, STEP, Vault } from './masonry.js'
import { useKit } from './kit.js'
import { At, Decor, Solid } from './pieces.js'
import { BAY, between, grid, OPENING, ROOMS, WINDOW } from './plan.js'
import { Brazier, Torch } from './torch.js'

/** In metres. */
const PILLAR_HEIGHT = 4
const SPRING = PILLAR_HEIGHT + BAY - OPENING.spring

const { north, south } = ROOMS.hall

function Throne(): ReactElement {
  return (
    <>
      <Solid position={[0, 0.25, 0]} size={[1, 0.5, 0.9]} />
      <Solid position={[0, 0.95, -0.5]} size={[1.1, 1.9, 0.25]} />
      {SIDES.map((side) => (
        <Solid key={side} position={[side * 0.6, 0.42, 0]} size={[0.25, 0.84, 1]} />
      ))}
    </>
  )
}

/** The moon throws the window's glass down the hall. */
function Moonlight({ north }: { north: number }): ReactElement {
  const { glass } = useKit().materials
  return (
    <Light
      name="moonlight"
      type="projector"
      map={glass.emissiveMap}
      shadow
      position={[0, WINDOW.top + 0.4, north + 0.7]}
      target={[0, 0, 0.6]}
      color="#cfdcff"
      intensity={150}
      decay={1}
      range={40}
      angle={0.115}
      penumbra={0.06}
    />
  )
}

/** A vaulted nave between two aisles, with a throne under the window. */
export function Hall(): ReactElement {
  const bays = between(north, south)
  const pillars = between(north - BAY / 2, south + BAY / 2)
  return (
    <>
      <At y={SPRING}>
        <Vault north={north} south={south} />
      </At>
      {grid([-10, -6, 6, 10], bays).map(([x, z]) => (
        <Ceiling key={`${x} ${z}`} x={x} y={SPRING} z={z} />
      ))}
      {SIDES.map((side) => (
        // Turned so that +Z points into the nave and X runs along it.
        <At key={side} x={side * VAULT_RADIUS} yaw={(-side * Math.PI) / 2}>
          {pillars.map((x) => (
            <At key={x} x={x}>
              <Pillar height={PILLAR_HEIGHT} />
              {x > north && x < south && (
                <At z={0.48}>
                  <Torch />
                </At>
              )}
            </At>
          ))}
          {bays.map((x) => (
            <At key={x} x={x} y={PILLAR_HEIGHT}>
              <ArcadeBay />
            </At>
          ))}
        </At>
      ))}
      {grid([-2.85, 2.85], [-10, -2, 6]).map(([x, z]) => (
        <Banner key={`${x} ${z}`} position={[x, 6.1, z]} width={1.1} />
      ))}
      {[-6, 2, 10].map((z) => (
        <Chandelier key={z} position={[0, 6.4, z]} drop={3.1} />
      ))}
      <At z={north + BAY}>
        <Dais width={BAY} steps={3} />
        <At y={3 * STEP.rise} z={-2.2}>
          <Throne />
        </At>
        {SIDES.map((side) => (
          <Brazier key={side} position={[side * 1.5, 3 * STEP.rise, -1]} />
        ))}
      </At>
      <Moonlight north={north} />
      <At x={-7} z={6}>
        <Table length={4} />
      </At>
      <At x={7} z={0}>
        <Table length={5} />
      </At>
      <Crate name="crate" position={[-2.2, 0, 3.6]} yaw={0.4} size={0.8} />
      <Crate position={[-3.2, 0, 4.2]} yaw={-0.1} />
      <Crate position={[-3.15, 0.9, 4.2]} yaw={0.5} size={0.6} />
      <Barrel position={[3.1, 0, 0.7]} />
      <Barrel position={[2.7, 0, -0.3]} yaw={0.7} lying />
      <Rubble name="fall" count={40} spread={[2.4, 2.4]} x={-3.2} z={-4} largest={0.5} />
      <Rubble name="nave" count={50} spread={[7, 22]} z={2} largest={0.08} />
      {grid([-7, 7], [-11, -4, 11]).map(([x, z]) => (
        <Chain key={`${x} ${z}`} position={[x, SPRING, z]} length={2.7} />
      ))}
      <Portcullis />
    </>
  )
}

/** Closes the porch. */
function Portcullis(): ReactElement {
  return (
    <At z={ROOMS.porch.south - 2}>
      {between(-1.6, 1.6, 0.32).map((x) => (
        <Solid key={x} of="iron" position={[x, BAY / 2, 0]} size={[0.07, BAY, 0.07]} />
      ))}
      {between(0, BAY, 0.5).map((y) => (
        <Decor key={y} of="iron" position={[0, y, 0]} size={[3.2, 0.07, 0.1]} />
      ))}
    </At>
  )
}
