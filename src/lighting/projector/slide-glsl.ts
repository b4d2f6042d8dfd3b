/** The side of each slide on the GPU, in texels. */
export const SLIDE_SIZE = 512
/** A slide's edge fades over this share of its width, at least, so that it is not jagged. */
const EDGE = 0.01

export const SLIDE_GLSL = {
  declarations: /* glsl */ `
uniform mediump sampler2DArray flSlides;

// What a projector shows along a ray from it. \`lens\` is its zoom across and up, its layer, and its penumbra.
vec3 flSlide( highp vec4 turn, highp vec4 lens, highp vec3 away, float pixel ) {
  away += 2.0 * cross( turn.xyz, cross( turn.xyz, away ) + turn.w * away );
  highp vec2 zoom = lens.xy / max( - away.z, 1e-6 );
  highp vec2 across = away.xy * zoom;
  vec2 edge = smoothstep( 0.0, max( lens.w, ${EDGE} ), 1.0 - abs( across ) );
  // Derivatives are undefined inside a loop, so the mipmap comes from how much of the world a pixel covers.
  float level = log2( pixel * max( zoom.x, zoom.y ) * ${SLIDE_SIZE / 2}.0 );
  return textureLod( flSlides, vec3( across * 0.5 + 0.5, lens.z ), level ).rgb * edge.x * edge.y;
}`,

  beforeLoop: /* glsl */ `
  float flPixel = sqrt( length( dFdx( geometryPosition ) ) * length( dFdy( geometryPosition ) ) );`,

  perLight: /* glsl */ `
    highp vec4 flLens = flTexel( flLight, 6 );
    if ( flLens.x > 0.0 && directLight.visible ) {
      directLight.color *= flSlide( flTexel( flLight, 5 ), flLens, geometryPosition - flTexel( flLight, 0 ).xyz, flPixel );
    }`,
}
