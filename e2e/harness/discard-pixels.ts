/** Runs in the page. Every program is linked and every draw call made and checked, but no pixel is filled. */
export function discardPixels(): void {
  const { prototype } = HTMLCanvasElement
  const getContext = Reflect.get(prototype, 'getContext')
  prototype.getContext = function (this: HTMLCanvasElement, ...args: unknown[]) {
    const context = Reflect.apply(getContext, this, args)
    if (context instanceof WebGL2RenderingContext) context.enable(context.RASTERIZER_DISCARD)
    return context
  }
}
