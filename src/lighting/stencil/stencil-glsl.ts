/** A mask has a bit for each light in its alpha. Its colour holds the top 24 bits of the surface's z in view space. */
export const MOST_STENCILS = 8

/** A near cap is sunk this many metres along the light's rays, so that it does not fight with its own surface. */
const SINK = 0.002
/** Depths this near, as a share of their size, are the same surface. */
const SAME_SURFACE = 0.002
/** A transparent surface this near to an opaque one, as a share of their depth, takes its shadow. */
const DECAL = 0.01

export const VOLUME_VERTEX = /* glsl */ `
#include <morphtarget_pars_vertex>
#include <skinning_pars_vertex>
uniform vec4 flLightPlace; // in view space; w is 0 for a sun
uniform vec2 flExtrusion; // the most in all, and across the view, in metres; 0 is to infinity
attribute vec3 positionB;
attribute vec3 positionC;
#ifdef USE_SKINNING
  attribute vec4 skinIndexB;
  attribute vec4 skinIndexC;
  attribute vec4 skinWeightB;
  attribute vec4 skinWeightC;
#endif

vec3 flCorner( vec3 transformed, int vertex, vec4 skinIndex, vec4 skinWeight ) {
  #ifdef USE_MORPHTARGETS
    #include <morphinstance_vertex>
    transformed *= morphTargetBaseInfluence;
    for ( int i = 0; i < MORPHTARGETS_COUNT; i ++ ) transformed += getMorph( vertex, i, 0 ).xyz * morphTargetInfluences[ i ];
  #endif
  #include <skinbase_vertex>
  #include <skinning_vertex>
  vec4 point = vec4( transformed, 1.0 );
  #ifdef USE_INSTANCING
    point = instanceMatrix * point;
  #endif
  return ( modelViewMatrix * point ).xyz;
}

void main() {
  #ifndef USE_SKINNING
    vec4 skinIndex, skinIndexB, skinIndexC, skinWeight, skinWeightB, skinWeightC;
  #endif
  int own = gl_VertexID % 6;
  int first = gl_VertexID - own;
  vec3 a = flCorner( position, first, skinIndex, skinWeight );
  vec3 b = flCorner( positionB, first + 1, skinIndexB, skinWeightB );
  vec3 c = flCorner( positionC, first + 2, skinIndexC, skinWeightC );
  float facing = dot( cross( b - a, c - a ), flLightPlace.xyz - a * flLightPlace.w ) * determinant( mat3( modelViewMatrix ) );

  vec3 point = own % 3 == 0 ? a : own % 3 == 1 ? b : c;
  vec3 away = point * flLightPlace.w - flLightPlace.xyz;
  away *= inversesqrt( max( dot( away, away ), 1e-20 ) );
  float across = ( flExtrusion.y + 2.0 * length( point.xy ) ) / max( length( away.xy ), 1e-6 );
  vec4 far = flExtrusion.x > 0.0 ? vec4( point + away * min( flExtrusion.x, across ), 1.0 ) : vec4( away, 0.0 );
  gl_Position = projectionMatrix * ( own < 3 && facing > 0.0 ? vec4( point + away * ${SINK}, 1.0 ) : far );
}`

export const VOLUME_FRAGMENT = /* glsl */ `void main() { gl_FragColor = vec4( 0.0 ); }`

export const MARK_VERTEX = /* glsl */ `void main() { gl_Position = vec4( position, 1.0 ); }`
export const MARK_FRAGMENT = /* glsl */ `
uniform float flBit;
void main() { gl_FragColor = vec4( 0.0, 0.0, 0.0, flBit / 255.0 ); }`

/** Makes three's depth material write a mask with no light marked. */
export function writeViewDepth(shader: { vertexShader: string; fragmentShader: string }): void {
  const varying = 'varying highp float flViewZ;\n'
  shader.vertexShader =
    varying + shader.vertexShader.replace('#include <logdepthbuf_vertex>', 'flViewZ = mvPosition.z;')
  shader.fragmentShader =
    varying +
    shader.fragmentShader
      .replace('#include <logdepthbuf_fragment>', '')
      .replace(
        /\}\s*$/,
        'gl_FragColor = vec4( ( uvec3( floatBitsToUint( flViewZ ) ) >> uvec3( 24, 16, 8 ) ) & 255u, 0.0 ) / 255.0;\n}',
      )
}

export const STENCIL_GLSL = {
  declarations: /* glsl */ `
uniform highp sampler2D flMask;
uniform highp vec4 flToMask; // the viewport's corner, and the mask's pixels for each of its own; 0 when there is no mask

// Keeps a pixel's marks in x, and in y how far its surface is from z, if that is the nearest so far.
void flTryMask( highp ivec2 pixel, highp float z, inout highp vec2 best ) {
  highp uvec4 bytes = uvec4( texelFetch( flMask, clamp( pixel, ivec2( 0 ), textureSize( flMask, 0 ) - 1 ), 0 ) * 255.0 + 0.5 );
  highp float gap = abs( uintBitsToFloat( bytes.r << 24 | bytes.g << 16 | bytes.b << 8 ) - z );
  if ( gap < best.y ) best = vec2( bytes.a, gap );
}

// A bit for each light that does not reach this pixel.
uint flStencilMarks( highp float z ) {
  highp ivec2 pixel = ivec2( ( gl_FragCoord.xy - flToMask.xy ) * flToMask.zw );
  highp vec2 best = vec2( 0.0, 1e30 );
  flTryMask( pixel, z, best );
  // At an antialiased edge the pixel's centre shows another surface, and a neighbour shows this one.
  if ( best.y > abs( z ) * ${SAME_SURFACE} ) {
    flTryMask( pixel + ivec2( 1, 0 ), z, best );
    flTryMask( pixel - ivec2( 1, 0 ), z, best );
    flTryMask( pixel + ivec2( 0, 1 ), z, best );
    flTryMask( pixel - ivec2( 0, 1 ), z, best );
  }
  #if ! defined( OPAQUE ) || defined( USE_TRANSMISSION )
    if ( best.y > abs( z ) * ${DECAL} ) return 0u;
  #endif
  return uint( best.x );
}`,

  // Marks count from 1, so a light with none reads bit 0, which is clear.
  beforeLoop: /* glsl */ `
  uint flStencilled = 0u;
  if ( receiveShadow && flToMask.z > 0.0 ) flStencilled = flStencilMarks( geometryPosition.z ) << 1;`,

  perLight: /* glsl */ `
    if ( flStencilled != 0u ) directLight.color *= float( ~ flStencilled >> uint( flTexel( flLight, 7 ).x ) & 1u );`,
}
