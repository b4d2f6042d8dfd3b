import { Matrix4, Uniform } from 'three'
import { LIST_GLSL } from '../../lighting/light-glsl.js'
import { Lighting } from '../../lighting/lighting.js'
import { SceneDepth } from '../../render/scene-depth.js'
import { Stage } from '../../scene/stage.js'
import { CARD, Card, Pane } from './card.js'
import { NOTHING, ORDER, type Easel, type Layer } from './layer.js'

/** The fewest lights that each colour stands for. */
export const HEAT: readonly (readonly [lights: number, color: string])[] = [
  [0, '#1b1f33'],
  [1, '#3049b8'],
  [2, '#1f8fe0'],
  [3, '#1fc9b4'],
  [4, '#5fd648'],
  [6, '#e3e032'],
  [8, '#ff9d24'],
  [12, '#f0402c'],
  [16, '#e03cd0'],
  [32, '#ffffff'],
]
const OPACITY = 0.7
/** In CSS pixels. */
const SWATCH = 30
const PAD = 8

const glslColor = (hex: string): string =>
  `vec3( ${[1, 3, 5].map((at) => `0x${hex.slice(at, at + 2)}`).join()} ) / 255.0`

const FRAGMENT = /* glsl */ `
uniform highp sampler2D flDepth;
uniform highp mat4 clipToView, viewToCells;
varying vec2 vUv;
highp vec3 flPlace;
${LIST_GLSL}
void main() {
  float depth = textureLod( flDepth, vUv, 0.0 ).x;
  vec4 seen = clipToView * vec4( vec3( vUv, depth ) * 2.0 - 1.0, 1.0 );
  // A floor often lies on a cell's face, where rounding would speckle it, so each point is taken a little nearer.
  flPlace = ( viewToCells * vec4( seen.xyz / seen.w * 0.999, 1.0 ) ).xyz;
  vec3 pace = fwidth( flPlace );
  if ( depth == 1.0 ) discard;
  int count = 0;
  for ( highp uvec4 list = flListHere(); list.x != 0u; count ++ ) flNextLight( list );
  vec3 color;
  ${HEAT.map(([lights, color]) => `if ( count >= ${lights} ) color = ${glslColor(color)};`).join('\n  ')}
  // The cells' edges, where they are far enough apart to be told from each other.
  vec3 edge = step( fract( flPlace ), pace ) * step( 0.004, pace ) * ( 1.0 - smoothstep( 0.08, 0.2, pace ) );
  if ( flPlace == clamp( flPlace, vec3( 0.0 ), flFine ) ) color *= 1.0 - 0.2 * max( edge.x, max( edge.y, edge.z ) );
  gl_FragColor = vec4( color, ${OPACITY} );
}`

function paintKey(card: Card): void {
  const pen = card.repaint()
  pen.fillStyle = CARD.text
  pen.fillText('Lights that a pixel pays for', PAD, 14)
  pen.textAlign = 'center'
  for (const [i, [lights, color]] of HEAT.entries()) {
    pen.fillStyle = color
    pen.fillRect(PAD + i * SWATCH, 26, SWATCH - 1, 10)
    pen.fillStyle = CARD.dim
    pen.fillText(HEAT[i + 1]?.[0] === lights + 1 ? `${lights}` : `${lights}+`, PAD + (i + 0.5) * SWATCH, 47)
  }
}

/** Tints each pixel by the length of its list of lights, which it reads with the very code that materials use. */
export function showClusters(easel: Easel): Layer {
  const { engine } = easel
  const { renderer } = engine
  const lights = engine.system(Lighting).renderer
  if (!renderer || !lights) return NOTHING
  const { flLists, flFine, flCoarse } = lights.gpu.uniforms
  const depth = engine.system(OwnDepth)
  const clipToView = new Matrix4()
  const viewToCells = new Matrix4()
  const pane = new Pane(easel, 'light clusters', ORDER.wash, FRAGMENT, {
    flLists,
    flFine,
    flCoarse,
    flDepth: depth.uniforms.flDepth,
    clipToView: new Uniform(clipToView),
    viewToCells: new Uniform(viewToCells),
  })
  const key = new Card(easel, 'key to light clusters', 'left', HEAT.length * SWATCH + 2 * PAD, 60)
  paintKey(key)
  // Post-processing draws the scene into a target of its own, so the depth is taken while that is bound.
  const unlisten = engine.system(Stage).afterDraw.add((camera) => {
    if (camera === engine.camera) depth.capture(renderer, camera)
  })
  return {
    update() {
      const { camera } = engine
      pane.mesh.visible = depth.uniforms.flDepth.value !== null
      clipToView.copy(camera.projectionMatrixInverse)
      viewToCells.multiplyMatrices(lights.gpu.worldToCells, camera.matrixWorld)
      key.place()
    },
    free() {
      unlisten()
      depth.dispose()
      pane.free()
      key.free()
    },
  }
}

/** The effects' copy is made before the transparent pass, and outlives this overlay. */
class OwnDepth extends SceneDepth {}
