import { Material, type Color, type IUniform, type Texture } from 'three'
import type { Engine } from '../../kernel/engine.js'
import { Shaders } from '../../render/shaders.js'
import { SPLICE } from '../light-glsl.js'

export type BakeUniforms = { flBake: IUniform<Texture>; flBakeMark: IUniform<number>; flBakeAmbient: IUniform<Color> }

export const BAKE_UV = 'flBakeUv'
const UNIFORMS = Symbol('footlight.bake')
type Baked = Material & { [UNIFORMS]?: BakeUniforms }

/** The sums that RE_Direct adds to, and the condition under which each exists. */
const SUMS = [
  ['reflectedLight.directDiffuse', '1'],
  ['reflectedLight.directSpecular', '1'],
  ['clearcoatSpecularDirect', 'defined( USE_CLEARCOAT )'],
  ['sheenSpecularDirect', 'defined( USE_SHEEN )'],
]
const eachSum = (glsl: (sum: string, share: string) => string): string =>
  SUMS.map(([sum, exists], i) => `\n#if ${exists}\n${glsl(sum, `flBakedShare${i}`)}\n#endif\n`).join('')

// Without centroid, antialiasing reads a face that is seen edge-on from far outside its chart.
const DECLARATIONS = /* glsl */ `
uniform highp sampler2DArray flBake;
uniform float flBakeMark;
uniform vec3 flBakeAmbient;
centroid varying highp vec2 flBakePlace;`

const BEFORE_LOOP = /* glsl */ `
  highp vec3 flUnshadowed = vec3( 0.0 ), flShadowed = vec3( 0.0 );
  ${eachSum((_, share) => `highp vec3 ${share} = vec3( 0.0 );`)}`

const BEFORE_FILTERS = /* glsl */ `
    float flIsBaked = float( flTexel( flLight, 7 ).y == flBakeMark );
    highp vec3 flUnfiltered = directLight.color;
    #ifdef FOOTLIGHT_SLIDES
    if ( flTexel( flLight, 6 ).x > 0.0 && directLight.visible ) {
      flUnfiltered *= flSlide( flTexel( flLight, 5 ), flTexel( flLight, 6 ), geometryPosition - flTexel( flLight, 0 ).xyz, flPixel );
    }
    #endif`

const AFTER_FILTERS = /* glsl */ `
    float flFacing = flIsBaked * max( dot( nonPerturbedNormal, directLight.direction ), 0.0 );
    flUnshadowed += flUnfiltered * flFacing;
    flShadowed += directLight.color * flFacing;
    ${eachSum((sum, share) => `${share} -= ${sum} * flIsBaked;`)}`

const AFTER_LIGHT = eachSum((sum, share) => `${share} += ${sum} * flIsBaked;`)

// Baked lights are shaded live, then dimmed to the share that the bake found to arrive. Where a live shadow has taken
// more than that already, nothing more is taken, so a wall that casts both kinds of shadow counts once.
const AFTER_LOOP = /* glsl */ `
  const float flDark = 1e-5;
  highp vec3 flArrives = ( texture( flBake, vec3( flBakePlace, 0.0 ) ).rgb + flDark ) / ( texture( flBake, vec3( flBakePlace, 1.0 ) ).rgb + flDark );
  vec3 flLost = 1.0 - min( flArrives * ( flUnshadowed + flDark ) / ( flShadowed + flDark ), 1.0 );
  ${eachSum((sum, share) => `${sum} = max( ${sum} - ${share} * flLost, 0.0 );`)}
  irradiance = max( irradiance - flBakeAmbient + texture( flBake, vec3( flBakePlace, 2.0 ) ).rgb, 0.0 );`

/** Gives baked meshes their GLSL. No other material pays for it. */
export class BakedMaterials {
  private marks = 0

  constructor(engine: Engine) {
    engine.system(Shaders).extend({
      key: 'lightmap',
      applies: (material) => UNIFORMS in material,
      compile(shader, material: Baked) {
        if (!shader.fragmentShader.includes(SPLICE.perLight)) return
        shader.vertexShader = shader.vertexShader.replace(
          /void\s+main\s*\(\s*\)\s*\{/,
          `attribute highp vec2 ${BAKE_UV};\ncentroid varying highp vec2 flBakePlace;\n$&\nflBakePlace = ${BAKE_UV};`,
        )
        // Filters go just before the marks, so this comes round them all, whenever they were added.
        shader.fragmentShader = shader.fragmentShader
          .replace(SPLICE.declarations, `$&${DECLARATIONS}`)
          .replace(SPLICE.beforeLoop, `$&${BEFORE_LOOP}`)
          .replace(/directLight = flIncidentLight\(.*/, `$&${BEFORE_FILTERS}`)
          .replace(new RegExp(`(${SPLICE.perLight})([^]*?RE_Direct\\(.*)`), `$1${AFTER_FILTERS}$2${AFTER_LIGHT}`)
          .replace(SPLICE.afterLoop, `$&${AFTER_LOOP}`)
        Object.assign(shader.uniforms, material[UNIFORMS])
      },
    })
  }

  /** A number by which one bake knows its own lights. */
  nextMark(): number {
    return ++this.marks
  }

  /** A material with a program of its own that reads all else from `material`, and so follows changes to it. */
  view(material: Material, uniforms: BakeUniforms): Material {
    const { id, uuid } = new Material() as Material & { id: number }
    const own = { id, uuid, _listeners: undefined, [UNIFORMS]: uniforms }
    return Object.create(material, Object.getOwnPropertyDescriptors(own)) as Material
  }
}
