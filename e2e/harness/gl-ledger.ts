/** What WebGL itself has been asked for, in all of a page's contexts. */
export interface Ledger {
  /** The bytes of each live object. */
  buffers: Map<WebGLBuffer, number>
  textures: Map<WebGLTexture, number>
  /** The live objects of every kind, such as `Framebuffer`. */
  live: Record<string, Set<object>>
  links: number
  contexts: WeakRef<WebGL2RenderingContext>[]
}

declare global {
  interface Window {
    ledger: Ledger
  }
}

/** An init script that keeps `window.ledger`. */
export function keepLedger(): void {
  const ledger: Ledger = (window.ledger = { buffers: new Map(), textures: new Map(), live: {}, links: 0, contexts: [] })
  const proto = WebGL2RenderingContext.prototype
  const after = (name, note, owner: object = proto) => {
    const original = owner[name]
    owner[name] = function (...args) {
      const result = original.apply(this, args)
      note(this, args, result)
      return result
    }
  }
  const texelBytes = { [proto.RGBA32F]: 16, [proto.RGBA32UI]: 16, [proto.RGBA16F]: 8 }
  after('createBuffer', (_gl, _args, buffer) => ledger.buffers.set(buffer, 0))
  after('deleteBuffer', (_gl, [buffer]) => ledger.buffers.delete(buffer))
  after('createTexture', (_gl, _args, texture) => ledger.textures.set(texture, 0))
  after('deleteTexture', (_gl, [texture]) => ledger.textures.delete(texture))
  const kinds =
    'Buffer Texture Framebuffer Renderbuffer VertexArray Program Shader Query Sampler TransformFeedback Sync'
  for (const kind of kinds.split(' ')) {
    const live = (ledger.live[kind] = new Set())
    after(kind === 'Sync' ? 'fenceSync' : `create${kind}`, (_gl, _args, made) => live.add(made))
    after(`delete${kind}`, (_gl, [made]) => live.delete(made))
  }
  after('linkProgram', () => ledger.links++)
  after('bufferData', (gl, [target, data]) => {
    const binding = target === gl.ARRAY_BUFFER ? gl.ARRAY_BUFFER_BINDING : gl.ELEMENT_ARRAY_BUFFER_BINDING
    ledger.buffers.set(gl.getParameter(binding), data.byteLength ?? data)
  })
  after('texStorage2D', (gl, [, levels, format, width, height]) => {
    let texels = 0
    for (let level = 0; level < levels; level++) texels += Math.max(1, width >> level) * Math.max(1, height >> level)
    ledger.textures.set(gl.getParameter(gl.TEXTURE_BINDING_2D), texels * (texelBytes[format] ?? 4))
  })
  after(
    'getContext',
    (_canvas, [type], gl) => type === 'webgl2' && ledger.contexts.push(new WeakRef(gl)),
    HTMLCanvasElement.prototype,
  )
}
