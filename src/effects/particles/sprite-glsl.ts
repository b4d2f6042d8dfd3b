import { SCENE_DEPTH_GLSL } from '../../render/scene-depth.js'
import { VARYINGS } from './motion-glsl.js'

/** Smoke scatters light every way, so one from behind still shows. */
const SCATTERING = /* glsl */ `
#include <envmap_common_pars_fragment>
#include <envmap_physical_pars_fragment>
#include <bsdfs>
#include <lights_pars_begin>
#include <lights_lambert_pars_fragment>
#include <shadowmap_pars_fragment>

void flScatter( const in IncidentLight light, const in vec3 position, const in vec3 normal, const in vec3 view, const in vec3 coat, const in LambertMaterial material, inout ReflectedLight reflected ) {
  // A fire's light is often inside its own smoke, where the inverse square has no bound.
  vec3 color = light.color / ( 1.0 + max3( light.color ) / 12.0 );
  reflected.directDiffuse += ( 0.6 + 0.4 * dot( normal, light.direction ) ) * color * BRDF_Lambert( material.diffuseColor );
}
#undef RE_Direct
#define RE_Direct flScatter`

const LIGHTING = /* glsl */ `
  vec3 normal = normalize( vec3( vAcross * bulge.x + vec2( - vAcross.y, vAcross.x ) * bulge.y, 0.7 ) );
  vec3 nonPerturbedNormal = normal;
  ReflectedLight reflectedLight = ReflectedLight( vec3( 0.0 ), vec3( 0.0 ), vec3( 0.0 ), vec3( 0.0 ) );
  LambertMaterial material = LambertMaterial( tint.rgb, 0.0 );
  #include <lights_fragment_begin>
  #include <lights_fragment_maps>
  #include <lights_fragment_end>
  tint.rgb = reflectedLight.directDiffuse + reflectedLight.indirectDiffuse;`

const SPRITES = {
  glow: /* glsl */ `
  float fall = saturate( 1.0 - dot( vCorner, vCorner ) );
  tint.a *= fall * fall;`,

  // The noise bends the outline into tongues, and eats into them with age. A thin edge is cooler, so deeper in colour.
  flame: /* glsl */ `
  vec4 noise = texture( flSprite, vFlame.xyz ) - 0.5;
  vec2 at = vCorner + noise.xy * vec2( 1.3, 1.7 ) * ( 0.6 + 0.45 * vCorner.y );
  at.x *= 1.4 + 0.8 * at.y;
  float heat = ( 1.0 - length( at ) + noise.z * ( 0.7 + vFlame.w ) - 0.35 * vFlame.w ) * saturate( 3.0 - 3.0 * dot( vCorner, vCorner ) );
  float peak = max( max3( tint.rgb ), 1e-4 );
  tint.rgb = peak * pow( tint.rgb / peak + 1e-5, vec3( mix( 1.9, 0.75, saturate( heat * 1.4 ) ) ) ) * ( 0.55 + heat );
  tint.a *= smoothstep( 0.06, 0.26, heat );`,

  puff: /* glsl */ `
  vec4 puff = texture( flSprite, vSheet );
  tint.a *= puff.a;
  bulge = 0.6 * bulge + ( puff.xy - 0.5 ) * 2.0;`,

  map: /* glsl */ `
  tint *= texture( flSprite, flTurnedOver ? vec2( vSheet.x, 1.0 - vSheet.y ) : vSheet );`,
}

export function particleFragment(sprite: keyof typeof SPRITES, lit: boolean): string {
  return /* glsl */ `
#include <common>
#include <fog_pars_fragment>
#include <logdepthbuf_pars_fragment>
${lit ? SCATTERING : ''}
uniform bool flTurnedOver;
${sprite === 'glow' ? '' : `uniform mediump ${sprite === 'flame' ? 'sampler3D' : 'sampler2D'} flSprite;`}
${SCENE_DEPTH_GLSL}
${VARYINGS}

void main() {
  #include <logdepthbuf_fragment>
  vec4 tint = vTint;
  vec2 bulge = vCorner;
  ${SPRITES[sprite]}
  tint.a *= saturate( ( flSceneDistance( gl_FragCoord.xy * flDepthTexel ) - vFade.z ) * vFade.y );
  ${lit ? LIGHTING : ''}
  gl_FragColor = tint;
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
  #ifdef USE_FOG
    // Fog hides what covers, and only dims what glows.
    vec3 clear = gl_FragColor.rgb;
    #include <fog_fragment>
    gl_FragColor.rgb = mix( clear * ( 1.0 - fogFactor ), gl_FragColor.rgb, vFade.x );
  #endif
  // With the colour premultiplied, alpha alone says how much is covered, so one blend serves both kinds.
  gl_FragColor = vec4( gl_FragColor.rgb, vFade.x ) * tint.a;
}`
}
