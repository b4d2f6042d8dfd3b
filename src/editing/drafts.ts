import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate'
import { fileNameOf } from './file-names.js'

const VERSION = 1

/** The part of `localStorage` that drafts use. */
export type DraftStorage = Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>

/** A file with its unsaved edits. */
export interface Draft {
  readonly bytes: Uint8Array
  /** Of the file that was edited. */
  readonly revision: string | undefined
}

/** Keeps drafts in storage that can be written while the page closes. No method throws. */
export class Drafts {
  /** A tab with no edits must not drop those of another. */
  private readonly ours = new Map<string, string>()

  constructor(
    private readonly project: string,
    private readonly given: DraftStorage | undefined,
  ) {}

  /** Undefined too for one that is damaged, or from a later version, of which `warn` hears. That is left as it is. */
  read(url: string, warn: (message: string) => void): Draft | undefined {
    try {
      const text = this.storage.getItem(this.keyOf(url))!
      const { version, revision, deflated } = JSON.parse(text) as Record<string, unknown>
      if (typeof version === 'number' && version > VERSION) {
        warn(
          `Your unsaved edits to ${fileNameOf(url)} are version ${version}, and this Footlight reads up to version ${VERSION}. ` +
            'Upgrade Footlight to restore them. An edit here replaces them.',
        )
      }
      if (version !== VERSION || typeof deflated !== 'string') return undefined
      const bytes = inflateSync(strToU8(atob(deflated), true))
      this.ours.set(url, text)
      return { bytes, revision: typeof revision === 'string' ? revision : undefined }
    } catch {
      return undefined
    }
  }

  /** False where storage is full or forbidden. The draft before it then stays. */
  write(url: string, { bytes, revision }: Draft): boolean {
    try {
      const deflated = btoa(strFromU8(deflateSync(bytes, { level: 1 }), true))
      const text = JSON.stringify({ version: VERSION, revision, deflated })
      this.storage.setItem(this.keyOf(url), text)
      this.ours.set(url, text)
      return true
    } catch {
      return false
    }
  }

  /** False where another tab has replaced or dropped the draft that this one last wrote or read. */
  holds(url: string): boolean {
    try {
      return this.storage.getItem(this.keyOf(url)) === this.ours.get(url)
    } catch {
      return false
    }
  }

  remove(url: string): void {
    try {
      if (this.ours.has(url) && this.holds(url)) this.storage.removeItem(this.keyOf(url))
      this.ours.delete(url)
    } catch {
      // One that stays is dropped when it is next found to equal the file.
    }
  }

  /** Merely asking for it throws where cookies are blocked. */
  private get storage(): DraftStorage {
    return this.given ?? window.localStorage
  }

  private keyOf(url: string): string {
    return `footlight.draft ${JSON.stringify([this.project, url])}`
  }
}
