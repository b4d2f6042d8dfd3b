import { poissonGlsl } from '../poisson-glsl.js'

/** The near and far planes of a cube map's cameras, in metres. */
export const NEAR = 0.05
export const FAR = 5000
/** A ray is followed in even steps of angle as seen from the map's centre, and the step that hits is then halved. */
const STEPS = 8
const HALVINGS = 7
/** Things are taken to end at this multiple of their distance from the centre. */
const THICKNESS = 1.25
/** How far clear of an obstacle's edge its background is read, in texels. */
const ASIDE = 2
const BLUR_TAPS = 6
/** The share of a mirror's picture on a material that has no physical model of reflection. */
const PLAIN_SHARE = 0.5

const declarations = (): string => /* glsl */ `
uniform samplerCube flMirrorMap;
uniform highp samplerCube flMirrorDepth;
uniform vec3 flMirrorCentre;
uniform vec3 flMirror; // intensity, pixels to a side, and 1 unless a cube map is being drawn

// Above 1 for a point that is behind what the map saw.
float flDepthRatio( vec3 point ) {
  float depth = textureLod( flMirrorDepth, point, 0.0 ).r;
  #ifdef USE_LOGARITHMIC_DEPTH_BUFFER
    float reach = pow( ${FAR + 1}.0, depth ) - 1.0;
  #else
    #ifndef USE_REVERSED_DEPTH_BUFFER
      depth = 1.0 - depth;
    #endif
    float reach = ${(NEAR * FAR).toFixed(2)} / ( ${NEAR} + depth * ${FAR - NEAR} );
  #endif
  return max3( abs( point ) ) / reach;
}

// A ray is walked from 0, at the surface, to 1, at infinity.
vec3 flAlong( vec3 from, vec3 far, float at ) {
  return from + far * ( at / ( 1.0 - at ) );
}

// The first place where a ray goes behind what the map saw, or coming back from infinity, the last.
float flCrossing( vec3 from, vec3 far, bool back ) {
  float at = back ? 1.0 : 0.0, stride = ( back ? - 1.0 : 1.0 ) / ${STEPS}.0;
  for ( int i = 0; i < ${STEPS - 1 + HALVINGS}; i ++ ) {
    if ( i >= ${STEPS - 1} ) stride *= 0.5;
    if ( ( flDepthRatio( flAlong( from, far, at + stride ) ) > 1.0 ) == back ) at += stride;
  }
  return at + 0.5 * stride;
}

// Whether the ray only passed behind something there, and did not touch it.
bool flPasses( vec3 from, vec3 far, float at ) {
  return at < 0.99 && flDepthRatio( flAlong( from, far, at + ${(0.5 / STEPS / 2 ** HALVINGS).toFixed(8)} ) ) > ${THICKNESS};
}

// The map was drawn from the centre and not from this pixel. Read by direction alone, it would show a flat face one
// magnified patch that floats at infinity, so this finds where the ray meets what the map saw.
vec3 flMirrorHit( vec3 from, vec3 ray ) {
  vec3 far = ray * ( 2.0 * length( from ) + ${NEAR} );
  float at = flCrossing( from, far, false );
  if ( ! flPasses( from, far, at ) ) return normalize( flAlong( from, far, at ) );
  at = flCrossing( from, far, true );
  vec3 hit = normalize( flAlong( from, far, at ) );
  if ( ! flPasses( from, far, at ) ) return hit;
  // What it meets is hidden from the centre. The background just beside the obstacle is the best guess.
  vec3 aside = from - hit * dot( from, hit );
  return normalize( hit + aside * inversesqrt( dot( aside, aside ) + 1e-9 ) * ( ${ASIDE}.0 * 2.0 / flMirror.y ) );
}

vec4 flReflection( vec3 normal, float roughness ) {
  if ( flMirror.z == 0.0 ) return vec4( 0.0 );
  mat3 view = mat3( viewMatrix );
  vec3 ray = reflect( isOrthographic ? vec3( 0.0, 0.0, - 1.0 ) : normalize( - vViewPosition ), normal );
  float spread = roughness * roughness;
  ray = normalize( mix( ray, normal, spread * spread ) ) * view;
  vec3 from = ( - vViewPosition - ( viewMatrix * vec4( flMirrorCentre, 1.0 ) ).xyz ) * view;
  vec3 hit = normalize( mix( flMirrorHit( from, ray ), ray, smoothstep( 0.2, 0.6, roughness ) ) );
  // Several taps hide the squares of the coarser mipmaps.
  vec3 side = normalize( cross( hit, abs( hit.y ) < 0.99 ? vec3( 0.0, 1.0, 0.0 ) : vec3( 1.0, 0.0, 0.0 ) ) );
  mat2x3 disc = mat2x3( side, cross( hit, side ) ) * ( 1.5 * spread );
  float level = log2( max( spread * flMirror.y, 1.0 ) );
  vec4 seen = ${poissonGlsl(BLUR_TAPS, (offset) => `textureLod( flMirrorMap, hit + disc * ${offset}, level )`)};
  return vec4( seen.rgb * flMirror.x, saturate( seen.a ) );
}
`

// Where the map saw nothing, the scene's environment still shows.
const PHYSICAL = /* glsl */ `
vec4 flSeen = flReflection( geometryNormal, material.roughness );
radiance = radiance * ( 1.0 - flSeen.a ) + flSeen.rgb;
#ifdef USE_CLEARCOAT
  flSeen = flReflection( geometryClearcoatNormal, material.clearcoatRoughness );
  clearcoatRadiance = clearcoatRadiance * ( 1.0 - flSeen.a ) + flSeen.rgb;
#endif
`

/** In another actor's map it reflects nothing, and bare metal would be black, so it is matte there. */
const MATTE_IN_MAPS = /* glsl */ `
metalnessFactor *= flMirror.z;
roughnessFactor = mix( max( roughnessFactor, 0.5 ), roughnessFactor, flMirror.z );
`

const PLAIN = /* glsl */ `
#ifdef PHONG
  vec4 flSeen = flReflection( normal, pow( 2.0 / ( shininess + 2.0 ), 0.5 ) );
#else
  vec4 flSeen = flReflection( normal, 0.0 );
#endif
outgoingLight = outgoingLight * ( 1.0 - ${PLAIN_SHARE} * flSeen.a * min( flMirror.x, 1.0 ) ) + ${PLAIN_SHARE} * flSeen.rgb;
`

/** Adds a cube map's reflection to the fragment shader of one of three's lit materials. */
export function addReflection(glsl: string, physical: boolean): string {
  const declared = glsl.replace(/void\s+main\s*\(/, `${declarations()}\n$&`)
  if (!physical) return declared.replace('#include <opaque_fragment>', `${PLAIN}\n$&`)
  return declared
    .replace('#include <lights_physical_fragment>', `${MATTE_IN_MAPS}\n$&`)
    .replace('#include <lights_fragment_end>', `${PHYSICAL}\n$&`)
}
