/** Browsers differ in which of these permits sound. */
const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'click', 'keydown'] as const
/** Lets the sounds fade before the device stops, in milliseconds. */
const SUSPEND_DELAY = 100

const ignore = (): void => {}

/** A context that is refused prints a warning, and a media element that is refused does not. */
function mayPlay(page: Document): boolean {
  if (page.defaultView?.navigator.userActivation?.hasBeenActive) return true
  const probe = page.createElement('audio')
  probe.play().catch(ignore)
  const allowed = !probe.paused
  probe.pause()
  return allowed
}

/** The sound device: opened as soon as the browser allows, and idle while the tab is hidden. */
export class Output {
  /** Null while nothing can be heard. */
  context: AudioContext | null = null
  hidden: boolean
  private device: AudioContext | undefined
  private timer: ReturnType<typeof setTimeout> | undefined
  private readonly listeners = new AbortController()

  /** `onSilenced` is called when sound must stop, since no frame may follow. */
  constructor(
    private readonly page: Document,
    private readonly onSilenced: () => void,
  ) {
    const options = { capture: true, passive: true, signal: this.listeners.signal }
    for (const type of GESTURES) page.addEventListener(type, this.open, options)
    page.addEventListener('visibilitychange', this.followTab, options)
    this.hidden = page.hidden
    this.open()
  }

  dispose(): void {
    this.listeners.abort()
    clearTimeout(this.timer)
    this.device?.close().catch(ignore)
    this.context = null
  }

  private readonly open = (): void => {
    if (this.context || this.hidden || !(this.device || mayPlay(this.page))) return
    if (!this.device) {
      this.device = new AudioContext()
      this.device.addEventListener('statechange', this.review, { signal: this.listeners.signal })
    }
    this.device.resume().catch(ignore)
    this.review()
  }

  private readonly review = (): void => {
    this.context = !this.hidden && this.device?.state === 'running' ? this.device : null
    if (!this.context) this.onSilenced()
  }

  private readonly followTab = (): void => {
    this.hidden = this.page.hidden
    clearTimeout(this.timer)
    if (!this.hidden) return this.open()
    this.review()
    this.timer = setTimeout(() => void this.device?.suspend().catch(ignore), SUSPEND_DELAY)
  }
}
