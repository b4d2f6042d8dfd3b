import { DEVELOPMENT } from './development.js'
import { suggest } from './near-names.js'

/** `suggest`, for the code that every game downloads. A production build leaves out the search for near names. */
export const hint = (wrong: string, known: Iterable<string>): string =>
  DEVELOPMENT ? suggest(wrong, known) : 'A development build suggests a name.'
