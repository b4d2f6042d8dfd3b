import { poissonGlsl } from '../../render/poisson-glsl.js'
import { MAX_HAZES, MAX_WAVES } from './limits.js'

const BLUR_TAPS = 24

/**
 * Gives `sceneColor( uv )`, the bent and blurred picture. It needs `flPicture( uv )` and `flSceneDistance( uv )`,
 * and its uniforms are described in `Projection`.
 */
export const distortionGlsl = (): string => /* glsl */ `
#define FL_FRAGMENT
#ifndef PI
#define PI 3.141592653589793
#endif
uniform vec4 flWavePlace[ ${MAX_WAVES} ];
uniform vec4 flWaveShape[ ${MAX_WAVES} ];
uniform vec4 flHazePlace[ ${MAX_HAZES} ];
uniform vec4 flHazeShape[ ${MAX_HAZES} ];
uniform int flWaves;
uniform int flHazes;
uniform float flBlur;
uniform float flAspect;
uniform vec2 flResolution;

float flNearestOfFour( vec2 uv, vec2 pixels ) {
  vec2 a = pixels / flResolution, b = vec2( - pixels.y, pixels.x ) / flResolution;
  return min( min( flSceneDistance( uv + a ), flSceneDistance( uv - a ) ), min( flSceneDistance( uv + b ), flSceneDistance( uv - b ) ) );
}

// Filtering and antialiasing each spread a surface's colour a pixel past its depth, so the neighbours count too.
float flNearest( vec2 uv ) {
  return min( flSceneDistance( uv ), min( flNearestOfFour( uv, vec2( 1.0, 0.0 ) ), flNearestOfFour( uv, vec2( 2.0 ) ) ) );
}

// Whole multiples of the phase, so that it can wrap unseen.
vec2 flShimmer( vec2 p, float phase ) {
  p += 0.13 * sin( p.yx * vec2( 6.1, 7.3 ) - phase * vec2( 4.0, 1.0 ) );
  return 0.6 * sin( p.x * vec2( 5.0, - 11.0 ) + p.y * vec2( 15.0, 12.0 ) - phase * vec2( 11.0, 9.0 ) )
    + 0.4 * sin( p.x * vec2( - 13.0, 19.0 ) + p.y * vec2( 27.0, 23.0 ) - phase * vec2( 19.0, 17.0 ) );
}

// How far from uv the picture is read.
vec2 flBend( vec2 uv ) {
  vec2 square = vec2( flAspect, 1.0 ), shift = vec2( 0.0 );
  // Less than any distance, which is negative behind an orthographic camera.
  const float FL_NONE = - 1e9;
  float here = FL_NONE, front = FL_NONE;
  for ( int i = 0; i < flWaves; i ++ ) {
    vec4 place = flWavePlace[ i ], shape = flWaveShape[ i ];
    vec2 p = ( uv - place.xy ) * square / place.z;
    float reach = length( p ), across = ( reach - shape.x ) / shape.y;
    if ( abs( across ) >= 1.0 ) continue;
    if ( here == FL_NONE ) here = flNearest( uv );
    if ( here <= place.w ) continue;
    float behind = min( ( here - place.w ) / shape.y, 1.0 );
    shift -= p / max( reach, shape.y ) * sin( PI * across ) * ( 1.0 - across * across ) * shape.z * place.z * behind;
    front = max( front, place.w );
  }
  for ( int i = 0; i < flHazes; i ++ ) {
    vec4 place = flHazePlace[ i ], shape = flHazeShape[ i ];
    vec2 p = ( uv - place.xy ) * square / place.z, unit = p / shape.xy;
    float heat = 1.0 - dot( unit, unit ), size = min( shape.x, shape.y );
    if ( heat <= 0.0 ) continue;
    if ( here == FL_NONE ) here = flNearest( uv );
    if ( here <= place.w ) continue;
    float behind = min( ( here - place.w ) / size, 1.0 );
    shift += flShimmer( p / size, shape.w ) * smoothstep( 0.0, 0.8, heat ) * shape.z * place.z * behind;
    front = max( front, place.w );
  }
  shift /= square;
  // What stands in front must not be pulled in.
  if ( front > FL_NONE && flNearest( uv + shift ) <= front ) return vec2( 0.0 );
  return shift;
}

vec4 flBlurred( vec2 uv ) {
  if ( flBlur <= 0.0 ) return flPicture( uv );
  // Turning the disc from pixel to pixel trades ghost images for a fine grain.
  float turn = 2.0 * PI * fract( dot( floor( gl_FragCoord.xy ), vec2( 0.7548777, 0.5698403 ) ) );
  vec2 along = flBlur * vec2( cos( turn ), sin( turn ) );
  mat2 disc = mat2( along.x / flAspect, along.y, - along.y / flAspect, along.x );
  return ${poissonGlsl(BLUR_TAPS, (offset) => `flPicture( uv + disc * ${offset} )`)};
}

vec4 sceneColor( vec2 uv ) {
  return flBlurred( uv + flBend( uv ) );
}

float sceneDistance( vec2 uv ) {
  return flSceneDistance( uv );
}`
