import { is, RestoreOrder, SavedState, type Identities } from '../../contracts/saved.js'
import type { Engine } from '../../kernel/engine.js'
import { arrange } from '../../scene/in-order.js'
import { Stage } from '../../scene/stage.js'
import { Navigation, type Troop } from '../navigation.js'
import { agentsOf, idsOf, keepWalkers, NavigationOrder } from '../saved-agents.js'
import { MeshWalker } from './mesh-walker.js'
import { NavMeshObject } from './navmesh-node.js'
import { savedMesh, savedMeshWalker, type SavedMesh } from './saved-shapes.js'

function save({ ground }: NavMeshObject, { agents }: Troop, ids: Identities): SavedMesh | undefined {
  if (!ground.terrain || ground.awaitsBuild) return undefined
  const { surface, finder, crowd } = ground.terrain
  const owners = new Map(agents.items.map((agent) => [agent.walker, agent]))
  const walking = ground.walkers.flatMap((walker) => owners.get(walker) ?? [])
  return {
    build: surface.print,
    tiles: [...surface.refired.values()],
    fixtures: ground.fixtures.save(ids),
    agents: idsOf(agents.items, ids),
    walkers: idsOf(walking, ids),
    turn: ground.turn,
    work: finder.work,
    capacity: crowd.capacity,
    seated: crowd.seated,
  }
}

/** Keeps navmeshes' obstacles and crowds, and the agents on them. */
export class SavedMeshes {
  readonly dispose: () => void

  constructor(engine: Engine) {
    const registry = engine.system(SavedState)
    const troopOn = (node: NavMeshObject): Troop => engine.system(Navigation).troopOn(node.ground)
    keepWalkers(engine, 'onMesh', savedMeshWalker, MeshWalker)
    // The save may have other static actors than the running game, and the load must wait for their mesh.
    registry.add({
      key: 'navMeshes',
      order: RestoreOrder.cameras,
      shape: is.anything,
      save: () => undefined,
      prepare() {
        for (const node of engine.system(Stage).nodes) if (node instanceof NavMeshObject) node.rendered()
      },
    })
    this.dispose = registry.addAspect({
      key: 'navMesh',
      order: NavigationOrder.ground,
      shape: savedMesh,
      save: (node, ids) => (node instanceof NavMeshObject ? save(node, troopOn(node), ids) : undefined),
      restore(node, state, ids) {
        if (!(node instanceof NavMeshObject)) return
        const walkers = agentsOf(state?.walkers ?? [], ids).map((agent) => agent.walker)
        arrange(troopOn(node).agents, agentsOf(state?.agents ?? [], ids))
        node.ground.restore(state, walkers, ids)
        node.restored(state?.build)
      },
    })
  }
}
