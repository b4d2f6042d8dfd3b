import { Color, Matrix4, Vector3, type Camera } from 'three'
import type { LightObject } from '../../lighting/light-node.js'
import { Lighting } from '../../lighting/lighting.js'
import { arrow, cone, gem, pyramid, sphere } from './figures.js'
import { ORDER, type Easel, type Layer } from './layer.js'
import { Wires, type WireStyle } from './wires.js'

/** How long a beam with no range is drawn, in metres. */
const ENDLESS_BEAM = 5
/** A mark's radius and the length of a sun's arrow, as shares of half the view's height. */
const MARK = 0.024
const ARROW = 0.4

const ORIGIN = new Vector3()
const matrix = new Matrix4()
const place = new Vector3()
const aim = new Vector3()
const scale = new Vector3()
const seen = new Vector3()
const tint = new Color()

/** The metres that half the view's height spans at a point. */
function viewSpan({ matrixWorldInverse, projectionMatrix: { elements: m } }: Camera, point: Vector3): number {
  return Math.abs(m[11] * seen.copy(point).applyMatrix4(matrixWorldInverse).z + m[15]) / m[5]
}

/** Draws marks, and the shapes of what lights reach. */
export class LightWires {
  private readonly all: readonly [marks: Wires, spheres: Wires, cones: Wires, pyramids: Wires, arrows: Wires]

  constructor(
    private readonly easel: Easel,
    name: string,
    style: WireStyle,
  ) {
    const bold = { ...style, behind: Math.max(style.behind, 0.5) }
    this.all = [
      new Wires(easel, `${name}: marks`, gem(), bold),
      new Wires(easel, `${name}: spheres`, sphere(), style),
      new Wires(easel, `${name}: cones`, cone(), style),
      new Wires(easel, `${name}: pyramids`, pyramid(), style),
      new Wires(easel, `${name}: arrows`, arrow(), bold),
    ]
  }

  begin(): void {
    for (let i = 0; i < this.all.length; i++) this.all[i].begin()
  }

  /** Marks a place, at one size on the screen. */
  mark(at: Vector3, color: Color): void {
    const radius = viewSpan(this.easel.engine.camera, at) * MARK
    this.all[0].add(matrix.makeScale(radius, radius, radius).setPosition(at), color)
  }

  /** It reads the light's own fields, since one that is off has no reach. */
  add(light: LightObject, color: Color): void {
    const { all } = this
    const { kind, range, source } = light
    const limited = range > 0 && range < Infinity
    this.mark(place.setFromMatrixPosition(light.matrixWorld), color)
    if (kind === 'omni' && limited) all[1].add(matrix.makeScale(range, range, range).setPosition(place), color)
    if (kind === 'omni' || kind === 'ambient') return
    light.getDirection(aim)
    matrix.identity().lookAt(ORIGIN, aim, light.up)
    const length = limited ? range : ENDLESS_BEAM
    const { projection } = source
    let wires = all[2]
    if (kind === 'sun') {
      wires = all[4]
      scale.setScalar(viewSpan(this.easel.engine.camera, place) * ARROW)
    } else if (projection?.texture) {
      wires = all[3]
      matrix.makeRotationFromQuaternion(projection.rotation)
      scale.set(1 / projection.zoomX, 1 / projection.zoomY, 1).setLength(length)
    } else {
      const angle = Math.min(light.angle, Math.PI / 2)
      scale.set(Math.sin(angle), Math.sin(angle), Math.cos(angle)).multiplyScalar(length)
    }
    wires.add(matrix.scale(scale).setPosition(place), color)
  }

  end(): void {
    for (let i = 0; i < this.all.length; i++) this.all[i].end()
  }

  free(): void {
    for (const wires of this.all) wires.free()
  }
}

/** What each light reaches, in its own colour. */
export function showLightRanges(easel: Easel): Layer {
  const wires = new LightWires(easel, 'light ranges', { width: 1.5, opacity: 0.95, behind: 0.16, order: ORDER.wires })
  const { lights } = easel.engine.system(Lighting)
  return {
    update() {
      const { items } = lights
      wires.begin()
      for (let i = 0; i < items.length; i++) {
        const light = items[i]
        if (!light.shown || light.kind === 'ambient') continue
        const { r, g, b } = light.color
        wires.add(light, tint.copy(light.color).multiplyScalar(1 / Math.max(r, g, b, 1e-6)))
      }
      wires.end()
    },
    free: () => wires.free(),
  }
}
