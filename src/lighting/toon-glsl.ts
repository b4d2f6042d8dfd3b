import { ShaderChunk } from 'three'

// three smooths a toon band's edge by how the light's angle changes from one pixel to the next. In our loop the next
// pixel may be on another light, which would draw the cells' borders, so the change is worked out from the surface.

const GLOBALS = /* glsl */ `
float flBandWidth = -1.0; // negative while three runs its own lights
vec3 flNormal, flNormalX, flNormalY, flPointX, flPointY; // here, and in the pixels that share this one's derivatives
`

export const TOON_BEFORE_LOOP = /* glsl */ `
#ifdef TOON
  flNormal = geometryNormal;
  vec2 flSide = 1.0 - 2.0 * mod( floor( gl_FragCoord.xy ), 2.0 );
  flNormalX = geometryNormal + flSide.x * dFdx( geometryNormal );
  flNormalY = geometryNormal + flSide.y * dFdy( geometryNormal );
  flPointX = geometryPosition + flSide.x * dFdx( geometryPosition );
  flPointY = geometryPosition + flSide.y * dFdy( geometryPosition );
#endif
`

/** Needs the light's `place` and the unit vector `toLight`. */
export const TOON_PER_LIGHT = /* glsl */ `
#ifdef TOON
  float facing = dot( flNormal, toLight );
  flBandWidth = 0.5 * abs( dot( flNormalX, normalize( place.xyz - flPointX ) ) - facing )
    + 0.5 * abs( dot( flNormalY, normalize( place.xyz - flPointY ) ) - facing );
#endif
`

/** Makes three's toon gradient use `flBandWidth` in place of derivatives. */
export function steadyToonBands(fragmentShader: string): string {
  if (!fragmentShader.includes('#define TOON')) return fragmentShader
  return (GLOBALS + fragmentShader)
    .replace('#include <gradientmap_pars_fragment>', ShaderChunk.gradientmap_pars_fragment)
    .replace(/(getGradientIrradiance[^}]*?)(fwidth\( coord \))/, '$1( flBandWidth < 0.0 ? $2 : vec2( flBandWidth ) )')
    .replace('texture2D( gradientMap, coord )', '( flBandWidth < 0.0 ? $& : textureLod( gradientMap, coord, 0.0 ) )')
}
