/** What streaming tells those who would otherwise act on a level of which only a part is mounted. */
export interface PartialLevels {
  /** Whether a scope is that of a level on its way in or out, or is inside one. */
  covers(scope: string): boolean
}

export const PartialLevels: { readonly name: string; readonly service?: PartialLevels } = { name: 'partial levels' }
