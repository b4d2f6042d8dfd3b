import { Uniform, Vector2, Vector4, type Texture } from 'three'
import { HORIZON_GLSL } from './dome-glsl.js'

export interface CloudField {
  readonly cloudNoise: Uniform<Texture | null>
  /** Cover, softness, height in tiles of the noise, and tiles to the metre. */
  readonly cloudForm: Uniform<Vector4>
  /** In tiles. */
  readonly cloudDrift: Uniform<Vector2>
}

export function createCloudField(): CloudField {
  return {
    cloudNoise: new Uniform<Texture | null>(null),
    cloudForm: new Uniform(new Vector4()),
    cloudDrift: new Uniform(new Vector2()),
  }
}

/** Where there is cloud. The lens flare asks it too. */
export const CLOUD_FIELD_GLSL = /* glsl */ `
uniform sampler2D cloudNoise;
uniform vec4 cloudForm;
uniform vec2 cloudDrift;
// The layer bends down with the Earth, and so meets the horizon at a finite distance.
const float CLOUD_BEND = 0.16;

vec2 cloudPlace( vec3 ray ) {
  return ray.xz / ( max( ray.y, 0.0 ) + CLOUD_BEND ) * cloudForm.z + cameraPosition.xz * cloudForm.w - cloudDrift;
}

// Above 0 in a cloud. The noise takes every value equally often, so the share above 0 is the cover.
float cloudDepth( vec2 place ) {
  float cover = cloudForm.x, clear = 1.0 - cover;
  float threshold = clear + 0.3 * ( pow( max( clear, 1e-4 ), 12.0 ) - pow( max( cover, 1e-4 ), 8.0 ) );
  // The detail outruns the shapes, so clouds change as they go.
  float detail = texture( cloudNoise, place * 3.0 - cloudDrift ).y;
  return texture( cloudNoise, place ).x + ( detail - 0.5 ) * 0.42 - threshold;
}

float cloudOpacity( float depth, vec3 ray ) {
  float edge = mix( 0.02, 0.3, cloudForm.y );
  return smoothstep( - edge, edge, depth ) * smoothstep( 0.0, 0.09, ray.y );
}`

export const CLOUD_FRAGMENT = /* glsl */ `
varying vec3 vRay;
uniform vec3 cloudLit, cloudShade, color;
uniform float opacity, brightness;
${HORIZON_GLSL}
${CLOUD_FIELD_GLSL}

void main() {
  vec3 ray = normalize( vRay );
  gl_FragColor = vec4( 0.0 );
  // Well under the horizon, so that no pixel that is drawn has a neighbour without derivatives.
  if ( ray.y < - 0.05 ) return;
  vec2 place = cloudPlace( ray );
  float depth = cloudDepth( place );

  // Seen from below, a cloud's near edge is its sunlit flank and its far edge is its base.
  vec2 toLight = ( source.xz * 0.7 - ray.xz * ( 0.25 + source.y ) ) * 0.011;
  float near = cloudDepth( place + toLight );
  float far = texture( cloudNoise, place + toLight * 2.6 ).x - 1.0 + cloudForm.x;
  float above = max( depth, 0.0 ) * 0.6 + max( near, 0.0 ) + max( far, 0.0 ) * 1.3;
  float lit = clamp( exp( - above * 1.35 / ( 0.5 + cloudForm.x ) ) + ( depth - near ) * 0.9, 0.0, 1.0 );
  vec3 shade = cloudShade * ( 1.15 - 0.5 * clamp( depth, 0.0, 1.0 ) );
  vec3 cloud = mix( sqrt( shade ), sqrt( cloudLit ), lit );
  cloud *= cloud;

  // Thin cloud near the sun throws its light forward: the silver lining.
  float off = distance( ray, source );
  float forward = 1.6 * exp( - off * 7.0 ) + 0.35 * exp( - off * 2.0 );
  cloud += cloudLit * forward * exp( - max( depth, 0.0 ) * 6.0 );
  cloud = mix( cloud * color, skyHorizon( ray ), 0.85 * exp( - max( ray.y, 0.0 ) * 9.0 ) );

  gl_FragColor = linearToOutputTexel( vec4( min( cloud, 1.0 ) * brightness, cloudOpacity( depth, ray ) * opacity ) );
}`
