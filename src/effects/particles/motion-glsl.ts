import { COHORT_TEXELS } from './cohorts.js'
import { COLOR_TEXEL, FLAME_HEIGHT, LEAST_DRAG, SIZE_TEXEL, STEPS } from './style.js'

export const COHORTS_PER_ROW = 64

export const VARYINGS = /* glsl */ `
varying vec4 vTint;
varying vec2 vCorner;
varying vec3 vFade; // how much it covers, one over its softness in metres, and its distance
#if defined( FLAME )
  varying vec4 vFlame; // a place in the noise, and the share of its life that has passed
#elif defined( SHEET )
  varying vec2 vSheet;
#endif
#ifdef LIT
  varying vec2 vAcross;
#endif`

/** A particle has no state: all of it follows from its cohort, its serial number and its age. */
export const PARTICLE_VERTEX = /* glsl */ `
#include <common>
#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>
#ifdef LIT
  varying vec3 vViewPosition;
  #include <shadowmap_pars_vertex>
#endif
uniform highp sampler2D flCohorts;
uniform highp sampler2D flStyles;
${VARYINGS}

// Four numbers from 0 to 1, by integer mixing, so that every GPU gets the same ones.
vec4 flDice( inout uvec4 state ) {
  state = state * 1664525u + 1013904223u;
  state += state.yzxy * state.wxyz;
  state ^= state >> 16;
  state += state.zwyx * state.wxwy;
  return vec4( ivec4( state >> 8 ) ) / 16777216.0;
}

vec3 flAround( float cosine, float turn ) {
  float sine = sqrt( max( 1.0 - cosine * cosine, 0.0 ) );
  return vec3( sine * cos( turn ), cosine, sine * sin( turn ) );
}

vec3 flTurned( vec4 q, vec3 v ) {
  return v + 2.0 * cross( q.xyz, cross( q.xyz, v ) + q.w * v );
}

void main() {
  int particle = gl_VertexID >> 2;
  int index = particle >> COHORT_BITS;
  float nth = float( particle & ( ( 1 << COHORT_BITS ) - 1 ) );
  ivec2 record = ivec2( ( index & ${COHORTS_PER_ROW - 1} ) * ${COHORT_TEXELS}, index >> ${Math.log2(COHORTS_PER_ROW)} );
  vec4 cohort = texelFetch( flCohorts, record, 0 );
  vec4 origin = texelFetch( flCohorts, record + ivec2( 1, 0 ), 0 );
  vec4 stride = texelFetch( flCohorts, record + ivec2( 2, 0 ), 0 );
  vec4 turn = texelFetch( flCohorts, record + ivec2( 3, 0 ), 0 );
  int row = int( cohort.w );
  #define STYLE( texel ) texelFetch( flStyles, ivec2( texel, row ), 0 )
  vec4 ranges = STYLE( 0 ), air = STYLE( 1 ), gravity = STYLE( 2 ), shape = STYLE( 3 ), sheet = STYLE( 4 ), fade = STYLE( 5 );

  uint serial = uint( int( origin.w ) + int( nth ) );
  uvec4 state = uvec4( serial, uint( int( gravity.w ) ), serial * 747796405u, 2891336453u );
  vec4 a = flDice( state ), b = flDice( state ), c = flDice( state );
  float age = cohort.x - nth * cohort.y;
  float lived = age / mix( ranges.x, ranges.y, a.x );
  bool alive = nth < cohort.z && age >= 0.0 && lived < 1.0;
  lived = clamp( lived, 0.0, 0.99999 );

  // An even share of the cone's solid angle.
  vec3 heading = flAround( mix( 1.0, cos( air.x ), a.z ), a.w * PI2 );
  vec3 start = b.xyz * 2.0 - 1.0;
  if ( shape.w == 1.0 ) start = flAround( start.y, b.x * PI2 ) * pow( b.z, 1.0 / 3.0 );
  if ( shape.w == 3.0 ) start = flAround( 0.0, a.w * PI2 ) * sqrt( a.z );
  vec3 launch = flTurned( turn, heading ) * mix( ranges.z, ranges.w, a.y );

  // The solution of v' = gravity - drag v.
  float drag = max( air.y, ${LEAST_DRAG} ), kept = 1.0, coasted = age, fallen = 0.5 * age * age;
  if ( air.y >= ${LEAST_DRAG} ) {
    kept = exp( - drag * age );
    coasted = ( 1.0 - kept ) / drag;
    fallen = ( age - coasted ) / drag;
  }
  vec3 travelled = launch * coasted + gravity.xyz * fallen;
  vec3 offset = flTurned( turn, start * shape.xyz ) + travelled;
  // Those born together meet the same eddies, so a plume sways as a whole as well as fraying.
  offset += air.z * age * sin( offset.yzx * 2.3 + offset.y * 1.1 + c.xyz * 2.5 + vec3( 0.21, 0.17, 0.13 ) * float( serial & 0xffffu ) + age * 1.3 );
  vec4 worldPosition = vec4( origin.xyz + stride.xyz * nth + offset * stride.w, 1.0 );
  vec4 mvPosition = viewMatrix * worldPosition;

  float stage = lived * ${STEPS}.0;
  int key = int( stage );
  vTint = mix( STYLE( ${COLOR_TEXEL} + key ), STYLE( ${COLOR_TEXEL + 1} + key ), fract( stage ) );
  vec2 sizes = STYLE( ${SIZE_TEXEL} + key ).xy;
  float size = mix( sizes.x, sizes.y, fract( stage ) ) * ( 1.0 + fade.z * ( b.w * 2.0 - 1.0 ) ) * stride.w;

  vCorner = vec2( gl_VertexID & 1, ( gl_VertexID >> 1 ) & 1 ) * 2.0 - 1.0;
  vec2 extent = vec2( 0.5 * size );
  float angle = sheet.w > 0.0 ? c.w * PI2 + ( c.z * 2.0 - 1.0 ) * sheet.w * age : 0.0;
  vec2 up = vec2( - sin( angle ), cos( angle ) );
  #ifdef FLAME
    // A flame stands along the world's up, and looks round from above.
    vec2 rising = viewMatrix[ 1 ].xy;
    if ( sheet.w == 0.0 && length( rising ) > 0.01 ) {
      up = normalize( rising );
      extent.y *= mix( 1.0, ${FLAME_HEIGHT}, length( rising ) );
    }
  #endif
  if ( air.w > 0.0 ) {
    vec2 streak = ( mat3( viewMatrix ) * ( launch * kept + gravity.xyz * coasted ) ).xy * min( air.w, age ) * stride.w;
    up = normalize( streak + vec2( 0.0, 1e-9 ) );
    extent.y += 0.5 * length( streak );
  }
  vec2 across = vec2( up.y, - up.x );
  vec2 corner = across * ( vCorner.x * extent.x ) + up * ( vCorner.y * extent.y );
  mvPosition.xy += corner;

  // It thins out before it can fill the screen.
  vTint.a *= isOrthographic ? 1.0 : saturate( - mvPosition.z / size - 0.4 );
  vFade = vec3( fade.x, 1.0 / max( fade.y * size, 1e-4 ), - mvPosition.z );
  #if defined( FLAME )
    vFlame = vec4( vec3( vCorner * vec2( 0.3, 0.22 ) - vec2( 0.0, age * 0.55 ), age * 0.25 ) + c.xyz, lived );
  #elif defined( SHEET )
    float count = sheet.x * sheet.y;
    float frame = floor( sheet.z > 0.0 ? mod( age * sheet.z, count ) : ( sheet.z < 0.0 ? c.y : lived ) * count );
    float line = floor( ( frame + 0.5 ) / sheet.x );
    vSheet = ( vec2( frame - line * sheet.x, sheet.y - 1.0 - line ) + vCorner * 0.5 + 0.5 ) / sheet.xy;
  #endif
  gl_Position = alive && size > 0.0 && vTint.a > 0.0 ? projectionMatrix * mvPosition : vec4( 2.0, 2.0, 2.0, 1.0 );
  #include <logdepthbuf_vertex>
  #include <fog_vertex>
  #ifdef LIT
    vAcross = across;
    worldPosition.xyz += ( vec4( corner, 0.0, 0.0 ) * viewMatrix ).xyz;
    vViewPosition = - mvPosition.xyz;
    #include <shadowmap_vertex>
  #endif
}`
