/** Locks the pointer to a canvas on request, and survives the browser's refusals. */
export class PointerLock {
  private wanters = 0
  private was = false
  private leaving = false
  /** Whether the player has ever let the game take it. */
  private taken = false
  private refused = false
  /** A request that the browser has yet to answer, and whether the game has thought better of it since. */
  private asking: { withdrawn: boolean } | null = null

  /** `onEscape` runs when the lock ends without the game asking for that. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    signal: AbortSignal,
    onEscape: () => void,
  ) {
    const changed = (): void => {
      const escaped = this.was && !this.locked && !this.leaving
      this.was = this.locked
      this.taken ||= this.locked
      this.leaving = false
      if (this.asking?.withdrawn) this.release()
      this.asking = null
      if (escaped) onEscape()
    }
    const failed = (): void => {
      this.refused = true
      this.asking = null
    }
    canvas.ownerDocument.addEventListener('pointerlockchange', changed, { signal })
    canvas.ownerDocument.addEventListener('pointerlockerror', failed, { signal })
  }

  get locked(): boolean {
    return (this.canvas.getRootNode() as Document | ShadowRoot).pointerLockElement === this.canvas
  }

  /** Whether a click on the canvas should lock it. */
  get wanted(): boolean {
    return this.wanters > 0
  }

  /** Whether the browser has refused the lock and never granted it, as in a sandboxed frame. */
  get denied(): boolean {
    return this.refused && !this.taken && !this.locked
  }

  /** Asks for clicks to lock the pointer, until the result is called. */
  want(): () => void {
    this.wanters++
    return () => {
      if (--this.wanters === 0) this.release()
    }
  }

  /** Call it from a click. Browsers refuse for a second or so after Esc; the next click then asks again. */
  request(): void {
    if (this.locked || !this.wanted) return
    this.asking = { withdrawn: false }
    // Older browsers return nothing, and phones have no such method.
    Promise.resolve(this.canvas.requestPointerLock?.()).catch(() => {})
  }

  /** Takes the pointer back after a menu, unless the player has been doing without it. */
  restore(): void {
    if (this.taken) this.request()
  }

  release(): void {
    if (this.asking) this.asking.withdrawn = true
    if (!this.locked) return
    // In a slow frame the lock may end before the browser has announced it.
    this.leaving = this.taken = true
    this.canvas.ownerDocument.exitPointerLock()
  }
}
