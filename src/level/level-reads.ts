import { Loading } from '../kernel/loading.js'

/** Counts the `<Level>` elements whose own files are on their way. */
export class LevelReads extends Loading {}
