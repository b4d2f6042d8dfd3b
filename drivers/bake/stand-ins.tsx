import { useContext, useState, type ReactNode } from 'react'
import { Actor, type ActorProps } from '../../components/actor.js'
import { Actors, type ActorsProps } from '../../components/actors.js'
import type { AnyComponent } from '../../components/level/built-in.js'
import { KitContext, type LevelComponents } from '../../components/level/use-kit.js'
import { Lightmap, type LightmapProps } from '../../components/lightmap.js'
import { NavMesh, type NavMeshProps } from '../../components/nav-mesh.js'
import { useLifetime } from '../../hooks/use-lifetime.js'
import type { BakeJob, BakePart } from '../../src/contracts/baker.js'
import type { LightmapObject } from '../../src/lighting/lightmap/lightmap-node.js'
import type { NavMeshObject } from '../../src/navigation/mesh/navmesh-node.js'
import { Place } from '../place.js'

/** A part that is mounted. */
export interface Oven extends BakePart {
  node?: LightmapObject | NavMeshObject | null
  bytes?: Uint8Array
}

const Nothing = (): null => null
const Children = ({ children }: { children?: ReactNode }): ReactNode => children

/** Leaves out bodies, so that Rapier need not be installed, and whatever else cannot change a bake. */
const INERT: Record<string, AnyComponent> = {
  Actor: (props: ActorProps) => <Actor {...props} body={undefined} />,
  Actors: (props: ActorsProps) => <Actors {...props} body={undefined} />,
  Physics: Children,
  Joint: Nothing,
  Trigger: Place,
  Sound: Place,
  NavAgent: Place,
  NavLink: Nothing,
  NavObstacle: Place,
}

type StandIns = LevelComponents & {
  Lightmap: (props: LightmapProps) => ReactNode
  NavMesh: (props: NavMeshProps) => ReactNode
}

/** The components that a level is baked with. Its lightmaps and navmeshes ignore their files, and join `ovens`. */
export function standIns(job: BakeJob, ovens: Oven[]): StandIns {
  function useOven(part: BakePart): Oven | undefined {
    // A level inside this one has files of its own.
    const nested = useContext(KitContext).around.length > 1
    const skipped = nested || (job.only ?? part.kind) !== part.kind
    const [oven] = useState<Oven>(part)
    useLifetime(() => {
      if (!skipped) ovens.push(oven)
      return () => {}
    }, [oven])
    return skipped ? undefined : oven
  }

  function Traced({ src, ...props }: LightmapProps): ReactNode {
    const oven = useOven({ kind: 'lightmap', name: props.name, src: src ?? undefined })
    if (!oven) return props.children
    return (
      <Lightmap
        {...props}
        ref={(node) => void (oven.node = node)}
        onProgress={(share) => job.onProgress(oven, share)}
        onBaked={(bake) => (oven.bytes = bake.toBytes())}
      />
    )
  }

  function Built({ src, ...props }: NavMeshProps): ReactNode {
    const oven = useOven({ kind: 'navmesh', name: props.name, src: src ?? undefined })
    if (!oven) return props.children
    return <NavMesh {...props} debug={false} ref={(node) => void (oven.node = node)} />
  }

  const own = Object.entries(job.components ?? {}).map(([name, given]) => [name, { component: Place, ...given }])
  return { ...INERT, ...Object.fromEntries(own), Lightmap: Traced, NavMesh: Built }
}
