import type { View } from './view.js'

const keyOf = ({ session }: View): string => `footlight camera ${session.files.project} ${session.state.url}`

/** Puts the camera where this tab last had it, or else frames the level. The result notes where it is now. */
export function keepCamera(view: View): () => void {
  let restored = false
  try {
    restored = view.lens.restore(JSON.parse(sessionStorage.getItem(keyOf(view)) ?? 'null'))
  } catch {
    // A page may be denied its storage.
  }
  if (!restored) view.frame()
  return () => {
    try {
      sessionStorage.setItem(keyOf(view), JSON.stringify(view.lens.save()))
    } catch {
      // As above, or it is full.
    }
  }
}
