import {
  BufferAttribute,
  DoubleSide,
  GreaterDepth,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  ShaderMaterial,
  Uniform,
  Vector2,
  type Color,
  type Matrix4,
} from 'three'
import type { Allocation } from '../../memory/heap.js'
import type { Easel } from './layer.js'

export interface WireStyle {
  /** In CSS pixels. */
  readonly width: number
  readonly opacity: number
  /** The opacity of what lies behind the scene. At 0 that is not drawn. */
  readonly behind: number
  readonly order: number
}

/** Three rows of a matrix, and a colour. */
const STRIDE = 15
const FIRST_CAPACITY = 16

const VERTEX = /* glsl */ `
attribute vec4 toward; // the segment's other end, and which side of it this corner is on
attribute vec4 rowX, rowY, rowZ;
attribute vec3 ink;
uniform vec2 size;
uniform float width;
varying vec3 vInk;

vec4 project( vec3 point ) {
  vec4 local = vec4( point, 1.0 );
  vec4 seen = viewMatrix * vec4( dot( rowX, local ), dot( rowY, local ), dot( rowZ, local ), 1.0 );
  // A little nearer, so that the surface that a line lies on does not hide it.
  if ( isOrthographic ) seen.z += 0.05;
  else seen.xyz *= 0.99;
  return projectionMatrix * seen;
}

void main() {
  vec4 here = project( position );
  vec4 there = project( toward.xyz );
  // An end that is behind the near plane has no place on the screen, so it is brought up to that plane.
  float inHere = here.z + here.w;
  float inThere = there.z + there.w;
  if ( inHere < 0.0 && inThere > 0.0 ) here = mix( here, there, inHere / ( inHere - inThere ) );
  if ( inThere < 0.0 && inHere > 0.0 ) there = mix( there, here, inThere / ( inThere - inHere ) );
  vec2 along = ( there.xy / there.w - here.xy / here.w ) * size;
  along /= max( length( along ), 1e-6 );
  here.xy += vec2( - along.y, along.x ) * toward.w * width / size * here.w;
  gl_Position = here;
  vInk = ink;
}`

const FRAGMENT = /* glsl */ `
uniform float opacity;
varying vec3 vInk;
void main() {
  gl_FragColor = vec4( vInk, opacity );
  #include <colorspace_fragment>
}`

/** Copies of one figure of lines, each with a matrix and a colour, written between `begin` and `end`. One draw call holds them all. */
export class Wires {
  private data = new Float32Array(FIRST_CAPACITY * STRIDE)
  private count = 0
  private buffer: InstancedInterleavedBuffer | undefined
  private geometry: Allocation | undefined
  private readonly materials: Allocation
  private readonly meshes: Mesh<InstancedBufferGeometry, ShaderMaterial>[]
  private readonly size = new Uniform(new Vector2(1, 1))

  /** `figure` has six numbers for each segment. */
  constructor(
    private readonly easel: Easel,
    private readonly name: string,
    private readonly figure: readonly number[],
    { width, opacity, behind, order }: WireStyle,
  ) {
    this.meshes = (behind > 0 ? [opacity, behind] : [opacity]).map((alpha, i) => {
      const material = new ShaderMaterial({
        name: 'overlay lines',
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        uniforms: { size: this.size, width: new Uniform(width), opacity: new Uniform(alpha) },
        transparent: true,
        depthWrite: false,
        side: DoubleSide,
      })
      if (i > 0) material.depthFunc = GreaterDepth
      const mesh = new Mesh(new InstancedBufferGeometry(), material)
      return Object.assign(mesh, { name, renderOrder: order, frustumCulled: false, visible: false })
    })
    easel.root.add(...this.meshes)
    this.materials = easel.heap.allocate('material', name, 0, () => {
      for (const mesh of this.meshes) mesh.removeFromParent().material.dispose()
    })
  }

  begin(): void {
    this.count = 0
  }

  add({ elements: m }: Matrix4, color: Color): void {
    let at = this.count++ * STRIDE
    if (at === this.data.length) {
      const grown = new Float32Array(at * 2)
      grown.set(this.data)
      this.data = grown
    }
    const { data } = this
    for (let row = 0; row < 3; row++) for (let i = row; i < 16; i += 4) data[at++] = m[i]
    data[at] = color.r
    data[at + 1] = color.g
    data[at + 2] = color.b
  }

  end(): void {
    const { meshes, count } = this
    for (let i = 0; i < meshes.length; i++) meshes[i].visible = count > 0
    if (count === 0) return
    if (this.buffer?.array === this.data) this.buffer.needsUpdate = true
    else this.bind()
    meshes[0].geometry.instanceCount = count
    this.easel.engine.renderer?.getSize(this.size.value)
  }

  free(): void {
    this.geometry?.free()
    this.materials.free()
  }

  /** Makes a new geometry over `data`, since three cannot resize a buffer. */
  private bind(): void {
    const { figure, data } = this
    const position: number[] = []
    const toward: number[] = []
    const index: number[] = []
    for (let i = 0; i < figure.length; i += 6) {
      const [from, to] = [figure.slice(i, i + 3), figure.slice(i + 3, i + 6)]
      index.push(...[0, 1, 2, 0, 2, 3].map((corner) => position.length / 3 + corner))
      position.push(...from, ...from, ...to, ...to)
      toward.push(...to, 1, ...to, -1, ...from, 1, ...from, -1)
    }
    const geometry = new InstancedBufferGeometry().setIndex(index)
    const buffer = (this.buffer = new InstancedInterleavedBuffer(data, STRIDE))
    geometry.setAttribute('position', new BufferAttribute(new Float32Array(position), 3))
    geometry.setAttribute('toward', new BufferAttribute(new Float32Array(toward), 4))
    for (const [i, name] of ['rowX', 'rowY', 'rowZ', 'ink'].entries()) {
      geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, i < 3 ? 4 : 3, i * 4))
    }
    for (const mesh of this.meshes) mesh.geometry = geometry
    this.geometry?.free()
    const bytes = data.byteLength + (position.length + toward.length) * 4 + index.length * 2
    this.geometry = this.easel.heap.allocate('geometry', this.name, bytes, () => geometry.dispose())
  }
}
