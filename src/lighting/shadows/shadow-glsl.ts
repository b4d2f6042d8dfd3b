import { poissonGlsl } from '../../render/poisson-glsl.js'
import { BORDER, NEAR } from './faces.js'

const TAPS = 5
/** How far the filter reaches, in texels. Each tap is itself bilinear, which adds one. */
export const FILTER_RADIUS = 1.2
/** A point is lifted off its surface by this many texels before it is looked up. */
const LIFT = 1

const float = (value: number): string => value.toFixed(8)

export const SHADOW_GLSL = {
  declarations: /* glsl */ `
uniform highp sampler2DShadow flAtlas;
uniform highp vec2 flAtlasTexel;

// The share of a light that reaches a point. \`away\` leads from the light to it, along the world's axes.
float flShadow( highp vec4 tile, highp vec3 away, vec3 normal ) {
  highp vec3 size = abs( away );
  away += normal * ( max( size.x, max( size.y, size.z ) ) * tile.w * ${float(LIFT)} );
  size = abs( away );
  float axis = size.x >= max( size.y, size.z ) ? 0.0 : size.y >= size.z ? 1.0 : 2.0;
  highp vec3 seen = axis == 0.0 ? away.zyx : axis == 1.0 ? away.xzy : away.yxz;
  highp float nearness = 1.0 / abs( seen.z );
  highp vec2 across = vec2( seen.x * sign( seen.z ), seen.y ) * nearness;
  highp vec2 texel = tile.xy + ( vec2( axis, step( seen.z, 0.0 ) ) + 0.5 ) * tile.z + across * ( 0.5 * tile.z - ${float(BORDER)} );
  highp vec3 at = vec3( texel * flAtlasTexel, 1.0 - ${float(NEAR)} * nearness );
  return ${poissonGlsl(TAPS, (offset) => `textureLod( flAtlas, at + vec3( ${offset} * ${float(FILTER_RADIUS)} * flAtlasTexel, 0.0 ), 0.0 )`)};
}`,

  beforeLoop: /* glsl */ `
  highp mat3 flViewToWorld = transpose( mat3( viewMatrix ) );
  vec3 flWorldNormal = flViewToWorld * nonPerturbedNormal;
  float flReceives = float( receiveShadow );`,

  perLight: /* glsl */ `
    highp vec4 flOrigin = flTexel( flLight, 3 );
    if ( flOrigin.w * flReceives > 0.0 && directLight.visible ) {
      float flLit = flShadow( flTexel( flLight, 4 ), flViewToWorld * ( geometryPosition - flOrigin.xyz ), flWorldNormal );
      directLight.color *= mix( 1.0, flLit, flOrigin.w );
    }`,
}
