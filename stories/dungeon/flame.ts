import { Color, ShaderMaterial } from 'three'

const VERTEX = /* glsl */ `
  uniform float time;
  varying float heat;
  void main() {
    mat4 place = modelMatrix;
    #ifdef USE_INSTANCING
      place *= instanceMatrix;
    #endif
    // Its place gives each flame its own rhythm, though all share one draw call.
    float phase = time * 9.0 + dot(place[3].xyz, vec3(7.3, 3.1, 5.7));
    float rise = position.y;
    vec3 point = position;
    point.xz += 0.11 * rise * vec2(sin(phase - rise * 6.0), cos(phase * 1.3 - rise * 5.0));
    point.y *= 1.0 + 0.14 * sin(phase * 1.7) + 0.08 * sin(phase * 2.9);
    vec4 seen = viewMatrix * place * vec4(point, 1.0);
    vec3 outward = normalize(mat3(viewMatrix * place) * normal);
    heat = abs(dot(outward, normalize(seen.xyz))) * (1.15 - rise * 0.8);
    gl_Position = projectionMatrix * seen;
  }`

const FRAGMENT = /* glsl */ `
  uniform vec3 color;
  varying float heat;
  void main() {
    vec3 rim = color * (0.45 + 0.55 * color);
    gl_FragColor = vec4(mix(rim, color * 2.6 + 0.2, smoothstep(0.15, 0.95, heat)), 1.0);
    #include <colorspace_fragment>
  }`

/** A licking flame with a white-hot heart. It is opaque, so that flames are batched. */
export class FlameMaterial extends ShaderMaterial {
  constructor(color: string) {
    super({ vertexShader: VERTEX, fragmentShader: FRAGMENT })
    this.uniforms = { time: { value: 0 }, color: { value: new Color(color) } }
  }

  burn(time: number, color: Color): void {
    this.uniforms.time.value = time
    this.uniforms.color.value = color
  }
}
