import type { Object3D } from 'three'
import { TroopView } from '../../navigation/debug-view.js'
import { Troops } from '../../navigation/troops.js'
import { DebugView } from '../../physics/debug-view.js'
import { PhysicsWorlds } from '../../physics/worlds.js'
import type { Roster } from '../../scene/roster.js'
import type { Easel, Layer } from './layer.js'

/** Keeps one view for each of some subjects, as they come and go. */
function showEach<Subject extends object, View extends Object3D & { free(): void }>(
  root: Object3D,
  subjects: Roster<Subject>,
  open: (subject: Subject) => View,
  refresh: (view: View) => void,
): Layer {
  const views = new Map<Subject, View>()
  const close = (subject: Subject): void => {
    views.get(subject)?.removeFromParent().free()
    views.delete(subject)
  }
  return {
    update() {
      const { items } = subjects
      for (let i = 0; i < items.length; i++) {
        let view = views.get(items[i])
        if (!view) {
          views.set(items[i], (view = open(items[i])))
          root.add(view)
        }
        refresh(view)
      }
      if (views.size > items.length) for (const subject of views.keys()) if (!subjects.has(subject)) close(subject)
    },
    free() {
      for (const subject of views.keys()) close(subject)
    },
  }
}

/** The colliders and joints of every `<Physics>`. */
export function showColliders({ engine, heap, root }: Easel): Layer {
  return showEach(
    root,
    engine.system(PhysicsWorlds),
    (world) => new DebugView(world, heap),
    // A game makes its bodies in its first tick, after its own tasks have placed them.
    (view) => view.refresh(false),
  )
}

/** Every graph and mesh, with the paths and sight of its agents. */
export function showNavigation({ engine, heap, root }: Easel): Layer {
  return showEach(
    root,
    engine.system(Troops),
    (troop) => new TroopView(troop, heap),
    (view) => view.refresh(),
  )
}
