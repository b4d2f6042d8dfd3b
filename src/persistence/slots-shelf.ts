/** A slot's heading is kept apart from its text, so that a list reads no save. */
export interface Entry {
  heading: unknown
  text: unknown
}

/** Where slots are kept. Each call happens whole or not at all, and in the order of the calls. */
export interface Shelf {
  put(name: string, entry: Entry): Promise<void>
  get(name: string): Promise<Entry>
  headings(): Promise<[name: string, heading: unknown][]>
  delete(name: string): Promise<void>
}

const HEADINGS = 'headings'
const TEXTS = 'texts'

export class MemoryShelf implements Shelf {
  private readonly entries = new Map<string, Entry>()

  async put(name: string, entry: Entry): Promise<void> {
    this.entries.set(name, entry)
  }

  async get(name: string): Promise<Entry> {
    return this.entries.get(name) ?? { heading: undefined, text: undefined }
  }

  async headings(): Promise<[string, unknown][]> {
    return Array.from(this.entries, ([name, { heading }]) => [name, heading])
  }

  async delete(name: string): Promise<void> {
    this.entries.delete(name)
  }
}

/** Holds no connection between calls, so it needs no closing and blocks no other tab. */
export class DatabaseShelf implements Shelf {
  constructor(private readonly database: string) {}

  async put(name: string, { heading, text }: Entry): Promise<void> {
    await this.transact('readwrite', (headings, texts) => [headings.put(heading, name), texts.put(text, name)])
  }

  async get(name: string): Promise<Entry> {
    const [heading, text] = await this.transact('readonly', (headings, texts) => [headings.get(name), texts.get(name)])
    return { heading: heading.result, text: text.result }
  }

  async headings(): Promise<[string, unknown][]> {
    const { keys, all } = await this.transact('readonly', (store) => ({
      keys: store.getAllKeys(),
      all: store.getAll(),
    }))
    return keys.result.flatMap((key, i): [string, unknown][] => (typeof key === 'string' ? [[key, all.result[i]]] : []))
  }

  async delete(name: string): Promise<void> {
    await this.transact('readwrite', (headings, texts) => [headings.delete(name), texts.delete(name)])
  }

  /** Resolves when the transaction is on disk: a request that has succeeded can still be undone by the quota. */
  private transact<T>(
    mode: IDBTransactionMode,
    work: (headings: IDBObjectStore, texts: IDBObjectStore) => T,
  ): Promise<T> {
    return new Promise((resolve, reject) => {
      if (typeof indexedDB === 'undefined' || !indexedDB) throw new DOMException('No IndexedDB', 'NotAllowedError')
      const opening = indexedDB.open(this.database, 1)
      opening.addEventListener('upgradeneeded', () => {
        for (const store of [HEADINGS, TEXTS]) opening.result.createObjectStore(store)
      })
      opening.addEventListener('error', (event) => {
        // Firefox would also report it as uncaught.
        event.preventDefault()
        reject(opening.error)
      })
      opening.addEventListener('success', () => {
        let transaction: IDBTransaction | undefined
        try {
          const own = (transaction = opening.result.transaction([HEADINGS, TEXTS], mode, { durability: 'strict' }))
          own.addEventListener('abort', () => reject(own.error ?? new DOMException('Aborted', 'AbortError')))
          const requests = work(own.objectStore(HEADINGS), own.objectStore(TEXTS))
          own.addEventListener('complete', () => resolve(requests))
        } catch (error) {
          reject(error)
          // What was asked for before the throw would otherwise be committed.
          transaction?.abort()
        } finally {
          opening.result.close()
        }
      })
    })
  }
}
