import {
  CanvasTexture,
  LinearFilter,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  Uniform,
  Vector2,
  Vector4,
  type IUniform,
} from 'three'
import type { Allocation } from '../../memory/heap.js'
import { ORDER, type Easel } from './layer.js'

/** The tools' own dark panel, and its text. */
export const CARD = {
  back: '#16181d',
  text: '#e6e8ec',
  dim: '#9aa1ad',
  font: '11px Inter, system-ui, sans-serif',
} as const
/** From the view's edges, in CSS pixels. */
const MARGIN = 10
/** Texels to a CSS pixel, so that text is sharp on any screen. */
const DENSITY = 2

const VERTEX = /* glsl */ `
uniform vec4 area;
varying vec2 vUv;
void main() {
  vUv = uv;
  gl_Position = vec4( mix( area.xy, area.zw, uv ) * 2.0 - 1.0, 0.0, 1.0 );
}`

const view = new Vector2()

/** A rectangle of the screen, drawn by a fragment shader that is given `vUv`. */
export class Pane {
  /** Left, bottom, right and top, as shares of the view. */
  readonly area = new Vector4(0, 0, 1, 1)
  readonly mesh: Mesh<PlaneGeometry, ShaderMaterial>
  private readonly allocation: Allocation

  constructor(
    { heap, root }: Easel,
    name: string,
    order: number,
    fragmentShader: string,
    uniforms: Record<string, IUniform>,
  ) {
    const material = new ShaderMaterial({
      name,
      vertexShader: VERTEX,
      fragmentShader,
      uniforms: { ...uniforms, area: new Uniform(this.area) },
      transparent: true,
      depthTest: false,
    })
    const mesh = Object.assign(new Mesh(new PlaneGeometry(), material), {
      name,
      renderOrder: order,
      frustumCulled: false,
    })
    root.add((this.mesh = mesh))
    this.allocation = heap.allocate('material', name, 0, () => {
      mesh.removeFromParent().geometry.dispose()
      material.dispose()
    })
  }

  free(): void {
    this.allocation.free()
  }
}

const FRAGMENT = /* glsl */ `
uniform sampler2D picture;
varying vec2 vUv;
void main() {
  gl_FragColor = texture2D( picture, vUv );
}`

/** A picture with words, in a bottom corner of the view. It is in the canvas, so screenshots have it. */
export class Card {
  readonly pane: Pane
  private readonly texture: CanvasTexture<OffscreenCanvas>
  private readonly allocation: Allocation

  /** The size is in CSS pixels. */
  constructor(
    private readonly easel: Easel,
    name: string,
    private readonly side: 'left' | 'right',
    private readonly width: number,
    private readonly height: number,
  ) {
    const texture = (this.texture = new CanvasTexture(new OffscreenCanvas(width * DENSITY, height * DENSITY)))
    Object.assign(texture, { generateMipmaps: false, minFilter: LinearFilter })
    this.allocation = easel.heap.allocate('texture', name, width * height * DENSITY ** 2 * 4, () => texture.dispose())
    this.pane = new Pane(easel, name, ORDER.inset + 1, FRAGMENT, { picture: new Uniform(texture) })
  }

  /** Wipes it, and gives a pen that measures in CSS pixels. */
  repaint(): OffscreenCanvasRenderingContext2D {
    const pen = this.texture.image.getContext('2d', { willReadFrequently: true })!
    pen.reset()
    pen.scale(DENSITY, DENSITY)
    pen.fillStyle = CARD.back
    pen.roundRect(0, 0, this.width, this.height, 6)
    pen.fill()
    pen.font = CARD.font
    pen.textBaseline = 'middle'
    this.texture.needsUpdate = true
    return pen
  }

  /** Keeps it in its corner. It shrinks rather than cover more than half of a small view's width or height. */
  place(): void {
    const { x, y } = this.easel.engine.renderer!.getSize(view)
    const zoom = Math.min(1, (x / 2 - MARGIN) / this.width, (y * 0.6) / this.height)
    const width = this.width * zoom
    const left = this.side === 'left' ? MARGIN : x - MARGIN - width
    this.pane.area.set(left / x, MARGIN / y, (left + width) / x, (MARGIN + this.height * zoom) / y)
  }

  free(): void {
    this.pane.free()
    this.allocation.free()
  }
}
