import { poissonGlsl } from '../poisson-glsl.js'

const BLUR_TAPS = 12

const LIGHTING = /* glsl */ `
float lambert( vec3 normal, vec3 toLight ) {
  return max( dot( normal, toLight ), 0.0 );
}
float blinnPhong( vec3 normal, vec3 toLight, vec3 toEye, float shininess ) {
  return pow( max( dot( normal, normalize( toLight + toEye ) ), 0.0 ), shininess );
}
float fresnel( vec3 normal, vec3 toEye, float power ) {
  return pow( clamp( 1.0 - dot( normal, toEye ), 0.0, 1.0 ), power );
}`

const NORMAL_MAPPING = /* glsl */ `
#ifdef FL_FRAGMENT
// The direction in which a value grows along the surface, by how much it grows in a metre.
vec3 flSlope( float value, vec3 normal, vec3 point ) {
  vec3 across = dFdx( point ), up = dFdy( point );
  vec3 a = cross( up, normal ), b = cross( normal, across );
  float area = dot( across, a );
  return area == 0.0 ? vec3( 0.0 ) : ( a * dFdx( value ) + b * dFdy( value ) ) / area;
}
vec3 bump( float height, vec3 normal, vec3 point ) {
  return normalize( normal - flSlope( height, normal, point ) );
}
vec3 mapNormal( sampler2D image, vec2 uv, vec3 normal, vec3 point ) {
  vec3 u = flSlope( uv.x, normal, point ), v = flSlope( uv.y, normal, point );
  float scale = inversesqrt( max( max( dot( u, u ), dot( v, v ) ), 1e-20 ) );
  return normalize( mat3( u * scale, v * scale, normal ) * ( texture( image, uv ).xyz * 2.0 - 1.0 ) );
}
#endif`

// Integer hashing gives the same picture on every GPU, which a hash of sines does not.
const NOISE = /* glsl */ `
float flLattice( ivec3 cell ) {
  uvec3 c = uvec3( cell ) * uvec3( 0x8da6b343u, 0xd8163841u, 0xcb1ab31fu );
  uint h = c.x + c.y + c.z;
  h = ( h ^ ( h >> 16 ) ) * 0x85ebca6bu;
  h = ( h ^ ( h >> 13 ) ) * 0xc2b2ae35u;
  return float( h >> 8 ) / 16777215.0;
}
vec4 flLayer( ivec3 c ) {
  return vec4( flLattice( c ), flLattice( c + ivec3( 1, 0, 0 ) ), flLattice( c + ivec3( 0, 1, 0 ) ), flLattice( c + ivec3( 1, 1, 0 ) ) );
}
float noise( vec3 point ) {
  ivec3 cell = ivec3( floor( point ) );
  vec3 t = smoothstep( 0.0, 1.0, fract( point ) );
  vec4 square = mix( flLayer( cell ), flLayer( cell + ivec3( 0, 0, 1 ) ), t.z );
  vec2 line = mix( square.xy, square.zw, t.y );
  return mix( line.x, line.y, t.x );
}
float noise( vec2 point ) {
  return noise( vec3( point, 0.0 ) );
}
float fbm( vec3 point, int octaves ) {
  float sum = 0.0, total = 0.0, weight = 1.0;
  for ( int i = 0; i < octaves; i ++ ) {
    sum += weight * noise( point );
    total += weight;
    weight *= 0.5;
    point = point * 2.0 + 17.3;
  }
  return sum / total;
}`

const poissonBlur = (): string => /* glsl */ `
vec4 poissonBlur( sampler2D image, vec2 uv, float radius ) {
  return ${poissonGlsl(BLUR_TAPS, (offset) => `texture( image, uv + radius * ${offset} )`)};
}`

/** What `#include <name>` gives in a custom material. */
export const INCLUDES: Readonly<Record<string, () => string>> = {
  lighting: () => LIGHTING,
  normal_mapping: () => NORMAL_MAPPING,
  noise: () => NOISE,
  poisson_blur: poissonBlur,
}
