/**
 * three finds its decoders beside its own modules, and bundlers copy them from there.
 * Before version 8, Vite's development server moves the modules to its cache and leaves the decoders behind.
 */
export const decoderUrl = (url: string): string =>
  url.replace(/\/node_modules\/\.(vite|cache)\/(.*\/)?libs\//, '/node_modules/three/examples/jsm/libs/')
