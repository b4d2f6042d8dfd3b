import { encode, type Content } from './contents.js'
import type { Drafts } from './drafts.js'
import type { Store } from './store.js'

/** Writing a draft costs as much as a save, so it waits for this long a pause in the editing, in milliseconds. */
const PAUSE = 1000

/** Writes the drafts of the open files as they are edited, and as the page closes, until the result is called. */
export function keepDrafts(store: Store, drafts: Drafts): () => void {
  const kept = new Map<string, { content: Content; revision: string | undefined }>()
  let timer: ReturnType<typeof setTimeout> | undefined
  let failing = false

  /** False where some edits are nowhere but in memory. */
  function flush(): boolean {
    let safe = true
    for (const [url, { revision }] of store.files) {
      const [content, last] = [store.contentOf(url)!, kept.get(url)]
      if (!store.isDirty(url) || content.broken) continue
      if (last?.content === content && last.revision === revision && drafts.holds(url)) continue
      if (drafts.write(url, { bytes: encode(content), revision })) kept.set(url, { content, revision })
      else safe = false
    }
    const news = !safe && !failing
    failing = !safe
    if (news)
      store.tell('warning', 'The browser’s storage is full or off, so a reload would lose your edits. Save them.')
    return safe
  }

  function onChange(): void {
    for (const url of store.files.keys()) {
      if (store.isDirty(url)) continue
      drafts.remove(url)
      kept.delete(url)
    }
    clearTimeout(timer)
    if (store.state.dirty && !store.inGesture) timer = setTimeout(flush, PAUSE)
  }

  const stop = new AbortController()
  const { signal } = stop
  if (typeof window !== 'undefined') {
    window.addEventListener('beforeunload', (event) => flush() || event.preventDefault(), { signal })
    window.addEventListener('pagehide', flush, { signal })
    document.addEventListener('visibilitychange', flush, { signal })
  }
  store.listeners.add(onChange)
  return () => {
    stop.abort()
    store.listeners.delete(onChange)
    clearTimeout(timer)
    flush()
  }
}
