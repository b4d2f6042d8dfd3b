import { REVISION, type Material, type ShaderMaterial } from 'three'
import { steadyToonBands, TOON_BEFORE_LOOP, TOON_PER_LIGHT } from './toon-glsl.js'
import { LIST_ROW_BITS } from './list-layout.js'
import { RECORD_ROW_BITS, RECORD_TEXELS } from './light-records.js'

const LIT_MATERIALS = ['isMeshStandardMaterial', 'isMeshPhongMaterial', 'isMeshLambertMaterial', 'isMeshToonMaterial']

export function isLit(material: Material): boolean {
  return LIT_MATERIALS.some((flag) => flag in material) || (material as Partial<ShaderMaterial>).lights === true
}

/** The places in the light loop's GLSL where filters are spliced in. */
export const SPLICE = {
  declarations: '// flDeclarations',
  beforeLoop: '// flBeforeLoop',
  perLight: '// flPerLight',
  afterLoop: '// flAfterLoop',
} as const

// A software renderer pays dearly for every uniform that a pixel reads, so matrices stay out of the
// fragment shader: the place in the grid is a varying, and the records are already in view space.
const VERTEX_DECLARATIONS = /* glsl */ `
uniform highp mat4 flViewToCells;
varying highp vec3 flPlace;
`
const VERTEX_PLACE = /* glsl */ `flPlace = ( flViewToCells * vec4( - vViewPosition, 1.0 ) ).xyz;`

/** Finds the list of lights at `flPlace`, which must be declared first, and reads it. */
export const LIST_GLSL = /* glsl */ `
uniform highp usampler2D flLists;
uniform highp vec3 flFine; // cells along each axis
uniform highp vec4 flCoarse; // the same, and a fine cell's size in coarse ones

highp uvec4 flListTexel( highp uint texel ) {
  return texelFetch( flLists, ivec2( texel & ${(1 << LIST_ROW_BITS) - 1}u, texel >> ${LIST_ROW_BITS} ), 0 );
}

highp uvec4 flListHere() {
  highp vec3 fine = flFine;
  highp vec4 coarse = flCoarse;
  highp vec3 cell = floor( flPlace );
  highp vec3 wrapped = floor( flPlace * coarse.w );
  wrapped -= floor( ( wrapped + 0.5 ) / coarse.xyz ) * coarse.xyz;
  highp float inFine = ( cell.y * fine.z + cell.z ) * fine.x + cell.x;
  highp float inCoarse = ( wrapped.y * coarse.z + wrapped.z ) * coarse.x + wrapped.x + fine.x * fine.y * fine.z;
  return flListTexel( uint( int( cell == clamp( cell, vec3( 0.0 ), fine - 1.0 ) ? inFine : inCoarse ) ) );
}

// Takes the first light off a list, and gives the place of its record. The list is empty once its x is 0.
highp ivec2 flNextLight( inout highp uvec4 list ) {
  highp uint light = list.x & 0xffffu;
  list.x >>= 16;
  // Products stand in for two more branches, each of which costs a software renderer more than they do.
  list.xyz += uint( list.x == 0u ) * ( uvec3( list.yz, 0u ) - list.xyz );
  if ( uint( list.x == 0u ) * list.w != 0u ) list = flListTexel( list.w );
  return ivec2( ( light & ${(1 << RECORD_ROW_BITS) - 1}u ) * ${RECORD_TEXELS}u, light >> ${RECORD_ROW_BITS} );
}
`

const DECLARATIONS = /* glsl */ `
uniform highp sampler2D flRecords;
uniform vec3 flAmbient;
varying highp vec3 flPlace; // in fine cells, from the grids' corner
${LIST_GLSL}
highp vec4 flTexel( highp ivec2 light, int texel ) {
  return texelFetch( flRecords, light + ivec2( texel, 0 ), 0 );
}

IncidentLight flIncidentLight( highp ivec2 light, highp vec3 point ) {
  highp vec4 place = flTexel( light, 0 );
  highp vec4 glow = flTexel( light, 1 );

  highp vec3 toLight = place.xyz - point;
  highp float distanceSq = max( dot( toLight, toLight ), 1e-12 );
  toLight *= inversesqrt( distanceSq );
  ${TOON_PER_LIGHT}
  highp float reachSq = distanceSq * place.w;
  float window = max( 1.0 - reachSq * reachSq, 0.0 );
  float strength = window * window;
  highp float spread = distanceSq;

  // All but the commonest light, an omni of decay 2, take this branch and its extra fetch.
  if ( glow.w >= 0.0 ) {
    highp vec4 cone = flTexel( light, 2 );
    float inside = clamp( dot( toLight, cone.xyz ) + cone.w, 0.0, 1.0 );
    strength *= inside * inside * ( 3.0 - 2.0 * inside );
    spread = pow( distanceSq, glow.w );
  }
  return IncidentLight( glow.rgb * ( strength / max( spread, 0.01 ) ), toLight, strength > 0.0 );
}
${SPLICE.declarations}
`

/** From r188 on, three's ambient light is also reflected, as an environment of one colour. */
const REFLECTED_AMBIENT = /* glsl */ `
#ifdef RE_IndirectSpecular
  radiance += flAmbient * RECIPROCAL_PI;
  clearcoatRadiance += flAmbient * RECIPROCAL_PI;
#endif`

/** Goes after three's own lights, whose variables it uses. */
const LIGHT_LOOP = /* glsl */ `
#ifdef RE_IndirectDiffuse
  irradiance += flAmbient;
#endif
${parseInt(REVISION) > 187 ? REFLECTED_AMBIENT : ''}
#ifdef RE_Direct
{
  #ifdef STANDARD
    // three works this out only when it has a light of its own.
    material.multiScatteringCompensation =
      1.0 + material.specularColorBlended * ( 1.0 / ( material.dfg.x + material.dfg.y ) - 1.0 );
  #endif
  ${TOON_BEFORE_LOOP}
  ${SPLICE.beforeLoop}
  highp uvec4 flList = flListHere();
  // The test comes last because a software renderer runs a loop's body once more after a test at the top fails.
  if ( flList.x != 0u ) do {
    highp ivec2 flLight = flNextLight( flList );
    directLight = flIncidentLight( flLight, geometryPosition );
    ${SPLICE.perLight}
    RE_Direct( directLight, geometryPosition, geometryNormal, geometryViewDir, geometryClearcoatNormal, material, reflectedLight );
  } while ( flList.x != 0u );
  ${SPLICE.afterLoop}
}
#endif
`

/** troika, which is behind drei's Text, renames three's `main` and calls it from a later one. */
const MAIN = /void\s+(main|troikaOrigMain\d+)\s*\(/
/** The end of three's light loops: the include, or else the last lines of what it expands to. */
const AFTER_LIGHTS =
  /#include\s*<lights_fragment_begin>|vec3 clearcoatRadiance = vec3\( 0\.0 \);\s*(#ifdef USE_CLEARCOAT[^#]*#endif\s*)?#endif/

const VIEW_POSITION = /\bvViewPosition\s*=[^=][^;]*;/g

/** Adds the clustered lights to a shader built on three's lighting, and leaves any other as it was. */
export function addClusteredLights(shader: { vertexShader: string; fragmentShader: string }): void {
  const { vertexShader, fragmentShader } = shader
  if (!AFTER_LIGHTS.test(fragmentShader) || vertexShader.search(VIEW_POSITION) < 0) return
  if (fragmentShader.includes('flRecords')) return
  shader.vertexShader = VERTEX_DECLARATIONS + vertexShader.replace(VIEW_POSITION, `$& ${VERTEX_PLACE}`)
  shader.fragmentShader = steadyToonBands(fragmentShader)
    .replace(AFTER_LIGHTS, `$&\n${LIGHT_LOOP}`)
    .replace(MAIN, `${DECLARATIONS}\n$&`)
}
