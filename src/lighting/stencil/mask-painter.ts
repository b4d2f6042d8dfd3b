import {
  BufferGeometry,
  Camera,
  CustomBlending,
  Float32BufferAttribute,
  Frustum,
  Matrix4,
  Mesh,
  NotEqualStencilFunc,
  OneFactor,
  ShaderMaterial,
  Sphere,
  Uniform,
  Vector4,
  ZeroStencilOp,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three'
import type { Engine } from '../../kernel/engine.js'
import { TargetKeeper } from '../../render/target-keeper.js'
import { Stage } from '../../scene/stage.js'
import { Casters } from '../shadows/casters.js'
import type { Source } from '../source.js'
import { DrawList } from './draw-list.js'
import { Receivers } from './receivers.js'
import { isSun } from './shades.js'
import { MARK_FRAGMENT, MARK_VERTEX } from './stencil-glsl.js'
import { encloseReach } from '../enclose-reach.js'
import { Volumes } from './volumes.js'

/** The share of the depth buffer that a camera's own range gets. The rest holds the volumes' far caps. */
const DEPTH_SHARE = { perspective: 1 / 2, orthographic: 1 / 16 }
/** An orthographic camera cannot show infinity, so its volumes end at this many times its depth or its width. */
const ORTHOGRAPHIC_EXTRUSION = 8
const BLANK = new Float32Array(4)

const matrix = new Matrix4()
const ball = new Sphere()
const corner = new Vector4()

/** Adds a light's bit to the mask wherever the stencil is not zero, and clears the stencil for the next light. */
function createMarker(flBit: Uniform<number>): Mesh<BufferGeometry, ShaderMaterial> {
  const screen = new Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3)
  const material = new ShaderMaterial({
    uniforms: { flBit },
    vertexShader: MARK_VERTEX,
    fragmentShader: MARK_FRAGMENT,
    blending: CustomBlending,
    blendSrc: OneFactor,
    blendDst: OneFactor,
    depthTest: false,
    depthWrite: false,
    stencilWrite: true,
    stencilFunc: NotEqualStencilFunc,
    stencilZPass: ZeroStencilOp,
  })
  const geometry = new BufferGeometry().setAttribute('position', screen)
  return Object.assign(new Mesh(geometry, material), { frustumCulled: false })
}

/** Draws a mask: first the surfaces' depth, then each light's volumes into the stencil, and from there into its bit. */
export class MaskPainter {
  private readonly list = new DrawList()
  private readonly receivers = new Receivers(this.list)
  private readonly volumes: Volumes
  private readonly bit = new Uniform(0)
  private readonly marker = createMarker(this.bit)
  private readonly camera = Object.assign(new Camera(), { matrixWorldAutoUpdate: false })
  private readonly frustum = new Frustum()
  private readonly keeper = new TargetKeeper()

  constructor(
    private readonly engine: Engine,
    private readonly renderer: WebGLRenderer,
  ) {
    this.volumes = new Volumes(engine.system(Casters), this.list, engine.heaps.open('engine'))
    this.list.compileSoon(this.marker)
  }

  paint(target: WebGLRenderTarget, camera: Camera, lights: readonly Source[], count: number): void {
    const { renderer } = this
    const { sortObjects, xr } = renderer
    const presenting = xr.enabled
    this.keeper.save(renderer)
    renderer.autoClear = renderer.sortObjects = xr.enabled = false
    try {
      this.aim(camera)
      this.volumes.prepare()
      this.drawSurfaces(target, camera)
      for (let i = 0; i < count; i++) this.drawVolumes(target, lights[i])
    } finally {
      renderer.sortObjects = sortObjects
      xr.enabled = presenting
      this.keeper.restore(renderer)
    }
  }

  dispose(): void {
    this.volumes.dispose()
    this.receivers.dispose()
    this.marker.geometry.dispose()
    this.marker.material.dispose()
  }

  /** Copies a camera but for its far plane, which would cut the caps off. Its near plane, even a mirror's, stays. */
  private aim({ projectionMatrix, matrixWorld, matrixWorldInverse }: Camera): void {
    const { camera } = this
    this.frustum.setFromProjectionMatrix(matrix.multiplyMatrices(projectionMatrix, matrixWorldInverse))
    camera.matrixWorld.copy(matrixWorld)
    camera.matrixWorldInverse.copy(matrixWorldInverse)
    const m = camera.projectionMatrix.copy(projectionMatrix).elements
    const flat = m[11] === 0
    const reach = flat ? 2 * ORTHOGRAPHIC_EXTRUSION : 0
    const extrusion = this.volumes.uniforms.flExtrusion.value
    extrusion.x = flat ? reach / Math.abs(m[10]) : 0
    extrusion.y = reach / Math.min(Math.abs(m[0]), Math.abs(m[5]))
    const share = flat ? DEPTH_SHARE.orthographic : DEPTH_SHARE.perspective
    for (let z = 2; z < 16; z += 4) m[z] = (m[z] + m[z + 1]) * share - m[z + 1]
  }

  private drawSurfaces(target: WebGLRenderTarget, camera: Camera): void {
    const { renderer, engine } = this
    const { shortcuts } = engine.system(Stage)
    shortcuts.take('draw')
    this.receivers.gather(engine.scene, camera, this.frustum)
    shortcuts.leave()

    const gl = renderer.getContext() as WebGL2RenderingContext
    const { color, depth, stencil } = renderer.state.buffers
    target.scissorTest = false
    renderer.setRenderTarget(target)
    color.setMask(true)
    depth.setMask(true)
    stencil.setMask(0xff)
    gl.clearBufferfv(gl.COLOR, 0, BLANK)
    gl.clearBufferfi(gl.DEPTH_STENCIL, 0, 1, 0)
    this.list.draw(renderer, this.camera)
  }

  private drawVolumes(target: WebGLRenderTarget, light: Source): void {
    const { renderer, list, camera } = this
    encloseReach(light, ball)
    if (!this.frustum.intersectsSphere(ball)) return
    this.volumes.gather(light, this.frustum)
    if (list.count === 0) return
    list.add(this.marker)
    this.bit.value = 1 << (light.marks.x - 1)
    const { position, direction } = light
    const place = this.volumes.uniforms.flLightPlace.value
    if (isSun(light)) place.set(-direction.x, -direction.y, -direction.z, 0)
    else place.set(position.x, position.y, position.z, 1)
    place.applyMatrix4(camera.matrixWorldInverse)
    this.scissor(target)
    renderer.setRenderTarget(target)

    // three sets both faces alike, and only when its record differs. This outlasts the volumes, and the marker ends it.
    const gl = renderer.getContext()
    renderer.state.buffers.stencil.setOp(gl.KEEP, gl.INCR_WRAP, gl.KEEP)
    gl.stencilOpSeparate(gl.FRONT, gl.KEEP, gl.DECR_WRAP, gl.KEEP)
    list.draw(renderer, camera)
  }

  /** Volumes cost by the pixel, so they are drawn only where the ball round the light's reach may show. */
  private scissor(target: WebGLRenderTarget): void {
    const { radius, center } = ball
    const { scissor, viewport } = target
    target.scissorTest = false
    if (radius === Infinity) return
    center.applyMatrix4(this.camera.matrixWorldInverse)
    scissor.set(viewport.z, viewport.w, 0, 0)
    for (let i = 0; i < 8; i++) {
      corner.set(i & 1 ? radius : -radius, i & 2 ? radius : -radius, i & 4 ? radius : -radius, 1)
      corner.set(corner.x + center.x, corner.y + center.y, corner.z + center.z, 1)
      if (corner.applyMatrix4(this.camera.projectionMatrix).w <= 0) return
      const x = ((corner.x / corner.w + 1) / 2) * viewport.z
      const y = ((corner.y / corner.w + 1) / 2) * viewport.w
      scissor.x = Math.min(scissor.x, Math.max(0, Math.floor(x)))
      scissor.y = Math.min(scissor.y, Math.max(0, Math.floor(y)))
      scissor.z = Math.max(scissor.z, Math.min(viewport.z, Math.ceil(x)))
      scissor.w = Math.max(scissor.w, Math.min(viewport.w, Math.ceil(y)))
    }
    scissor.z = Math.max(0, scissor.z - scissor.x)
    scissor.w = Math.max(0, scissor.w - scissor.y)
    target.scissorTest = true
  }
}
