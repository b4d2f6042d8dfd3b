import type { ShaderSource } from './source.js'

interface Stages {
  vertexShader: string
  fragmentShader: string
}

const MAIN = /void\s+main\s*\(/
const VARYINGS = 'varying vec2 flUv;\nvarying vec3 flLocal, flWorld, flOrigin, flWorldNormal;'
const END = '#line 1\n'
const CUT_OUTS = '#include <alphatest_fragment>\n#include <alphahash_fragment>'

// A function as the replacement keeps a `$` in the user's text from being read as a pattern.
const after = (glsl: string, chunk: string, added: string): string =>
  glsl.replace(`#include <${chunk}>`, (found) => `${found}\n${added}`)
const beforeMain = (glsl: string, added: string): string => glsl.replace(MAIN, (found) => `${added}\n${END}${found}`)

function spliceVertex(glsl: string, source: ShaderSource): string {
  const declarations = /* glsl */ `${VARYINGS}
${source.declarations}${source.glsl('functions')}
void flVertex( vec2 uv, vec3 origin, vec3 worldNormal, inout vec3 position, inout vec3 normal, inout vec3 worldPosition ) {${source.glsl('vertex')}}`
  const call = /* glsl */ `
  mat4 flModel = modelMatrix;
  #ifdef USE_INSTANCING
    flModel *= instanceMatrix;
  #endif
  #ifdef USE_BATCHING
    flModel *= batchingMatrix;
  #endif
  // Cofactors turn normals as the inverse does, and stay finite when a scale is 0.
  mat3 flTurn = mat3( cross( flModel[ 1 ].xyz, flModel[ 2 ].xyz ), cross( flModel[ 2 ].xyz, flModel[ 0 ].xyz ), cross( flModel[ 0 ].xyz, flModel[ 1 ].xyz ) );
  float flVolume = dot( flModel[ 0 ].xyz, flTurn[ 0 ] );
  flTurn /= flVolume == 0.0 ? 1.0 : flVolume;
  vec3 flPosition = position, flNormal = normal;
  vec3 flRest = ( flModel * vec4( position, 1.0 ) ).xyz, flMoved = flRest;
  flUv = uv;
  flLocal = position;
  flOrigin = flModel[ 3 ].xyz;
  flWorldNormal = normalize( flTurn * normal );
  flVertex( uv, flOrigin, flWorldNormal, flPosition, flNormal, flMoved );
  flPosition += ( flMoved - flRest ) * flTurn;`
  let result = after(glsl, 'batching_vertex', call)
  result = after(result, 'beginnormal_vertex', 'objectNormal = flNormal;')
  result = after(result, 'begin_vertex', 'transformed = flPosition;')
  result = after(result, 'project_vertex', 'flWorld = ( flModel * vec4( transformed, 1.0 ) ).xyz;')
  return beforeMain(result, declarations)
}

const surface = (source: ShaderSource): string => /* glsl */ `#define FL_FRAGMENT
${VARYINGS}
${source.declarations}${source.glsl('functions')}
void flSurface( vec2 uv, vec3 position, vec3 origin, vec3 worldPosition, vec3 viewDirection, inout vec3 color, inout float opacity, inout vec3 normal, inout vec3 emissive, inout float roughness, inout float metalness ) {${source.glsl('fragment')}}`

/** Takes the place of three's shading function, so it hears of every light, the engine's and three's, after shadows. */
const shading = (source: ShaderSource): string => /* glsl */ `
void flShade( vec2 uv, vec3 worldPosition, vec3 normal, vec3 viewDirection, vec3 color, float roughness, vec3 lightColor, vec3 lightDirection, inout vec3 diffuse, inout vec3 specular ) {${source.glsl('light')}}
${END}
void flDirect( IncidentLight light, vec3 point, vec3 normal, vec3 toEye, vec3 coatNormal, PhysicalMaterial material, inout ReflectedLight sum ) {
  mat3 view = mat3( viewMatrix );
  vec3 diffuse = vec3( 0.0 ), specular = vec3( 0.0 );
  flShade( flUv, flWorld, normal * view, toEye * view, material.diffuseColor, material.roughness, light.color * RECIPROCAL_PI, light.direction * view, diffuse, specular );
  sum.directDiffuse += diffuse;
  sum.directSpecular += specular;
}
#undef RE_Direct
#define RE_Direct flDirect`

/** Cut-outs wait until the user's code has had its say on opacity. */
const withoutCutOuts = (glsl: string): string => glsl.replace(/#include <alpha(test|hash)_fragment>/g, '')

/** Adds a user's code to the standard material's. */
export function spliceSurface(shader: Stages, source: ShaderSource): void {
  const call = /* glsl */ `{
    mat3 view = mat3( viewMatrix );
    vec3 worldNormal = normal * view;
    vec3 toEye = ( isOrthographic ? vec3( 0.0, 0.0, 1.0 ) : normalize( vViewPosition ) ) * view;
    flSurface( flUv, flLocal, flOrigin, flWorld, toEye, diffuseColor.rgb, diffuseColor.a, worldNormal, totalEmissiveRadiance, roughnessFactor, metalnessFactor );
    normal = normalize( view * worldNormal );
  }
  ${CUT_OUTS}`
  shader.vertexShader = spliceVertex(shader.vertexShader, source)
  shader.fragmentShader = beforeMain(
    after(withoutCutOuts(shader.fragmentShader), 'emissivemap_fragment', call),
    surface(source) + (source.has('light') ? shading(source) : ''),
  )
}

/** Adds to the depth material's what of a user's code changes a shadow. */
export function spliceDepth(shader: Stages, source: ShaderSource, cuts: boolean): void {
  shader.vertexShader = spliceVertex(shader.vertexShader, source)
  if (!cuts) return
  const call = /* glsl */ `{
    vec3 normal = normalize( flWorldNormal ), emissive = vec3( 0.0 );
    float roughness = 1.0, metalness = 0.0;
    flSurface( flUv, flLocal, flOrigin, flWorld, normal, diffuseColor.rgb, diffuseColor.a, normal, emissive, roughness, metalness );
  }
  ${CUT_OUTS}`
  shader.fragmentShader = beforeMain(
    after(withoutCutOuts(shader.fragmentShader), 'alphamap_fragment', call),
    surface(source),
  )
}

/** Magenta checks, as for a file that failed. They are unlit, so that they show in the dark. */
export function spliceFallback(shader: Stages): void {
  shader.fragmentShader = after(
    withoutCutOuts(shader.fragmentShader),
    'dithering_fragment',
    /* glsl */ `ivec2 flCheck = ivec2( gl_FragCoord.xy ) >> 3;
    gl_FragColor = ( ( flCheck.x + flCheck.y ) & 1 ) == 0 ? vec4( 1.0, 0.0, 0.86, 1.0 ) : vec4( vec3( 0.09 ), 1.0 );`,
  )
}
