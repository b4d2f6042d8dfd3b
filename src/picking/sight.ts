import { Matrix4, Vector3 } from 'three'
import type { RayOptions } from '../contracts/rays.js'
import type { Engine } from '../kernel/engine.js'
import { Priority, type TaskOptions } from '../kernel/task.js'
import { oneOf, readProps, reportTo, rule, within } from '../scene/prop-rules.js'
import { trueMatrix } from '../scene/true-matrix.js'
import { Hit } from './hit.js'
import { Picker } from './picker.js'

export interface CrosshairOptions extends RayOptions {
  /** Which change renders the component again. A copy in `<Actors>` counts as an actor. Default `"triangle"`. */
  rerender?: 'triangle' | 'actor' | 'never'
}

/** What is in the centre of the view. */
export interface CrosshairState {
  /** Always the latest. It is updated in place until the next change that renders again, so `clone()` one to keep it. */
  readonly hit: Hit | null
}

/** After the cameras have moved. */
const PRIORITY = Priority.afterPhysics + 200

const RULES = {
  range: rule(Infinity, '0 or more metres', (value) => within(value, 0, Infinity)),
  rerender: oneOf('triangle', ['triangle', 'actor', 'never']),
}

const view = new Matrix4()
const origin = new Vector3()
const direction = new Vector3()

/** Casts a ray from the camera once a tick, and says when what it meets has changed. */
export class Sight {
  private options: CrosshairOptions = {}
  onChange: (aim: CrosshairState) => void = () => {}
  private hit: Hit | null = null
  private changed = false
  private readonly scratch = new Hit()
  private readonly castFrom = new Matrix4().makeScale(0, 0, 0)
  private readonly picker: Picker

  constructor(private readonly engine: Engine) {
    this.picker = engine.system(Picker)
  }

  readonly task: TaskOptions = {
    name: 'crosshair',
    priority: PRIORITY,
    tick: () => {
      this.cast()
      if (this.changed && this.options.rerender !== 'never') this.onChange(this.createAim())
      this.changed = false
    },
  }

  configure(options: CrosshairOptions): void {
    const checked = readProps<CrosshairOptions>(RULES, options, reportTo(this.engine.log, 'useCrosshair'))
    this.options = { ...options, ...checked }
  }

  /** Each change gets a new one, so that React's memos notice. The old ones stay current. */
  createAim(): CrosshairState {
    const read = (): Hit | null => {
      // A handler that runs early in a tick must see the turn of the view that came with its click.
      if (this.engine.loop.ticking && !trueMatrix(this.engine.camera, view).equals(this.castFrom)) this.cast()
      return this.hit
    }
    return {
      get hit() {
        return read()
      },
    }
  }

  private cast(): void {
    const { hit: old, options } = this
    const from = trueMatrix(this.engine.camera, this.castFrom)
    origin.setFromMatrixPosition(from)
    const hit = this.picker.cast(origin, direction.setFromMatrixColumn(from, 2).negate(), options, this.scratch)
    if (hit && old && this.isSame(hit, old)) return void old.copy(hit)
    this.changed ||= hit !== old
    this.hit = hit && (options.rerender === 'never' ? hit : hit.clone())
  }

  private isSame(a: Hit, b: Hit): boolean {
    if (a.actor !== b.actor || a.instanceId !== b.instanceId) return false
    return this.options.rerender === 'actor' || (a.mesh === b.mesh && a.triangle.index === b.triangle.index)
  }
}
