import { Signal } from '../kernel/signal.js'

/** Emits just before actors get the state of a save, or what their level remembers. */
export class BeforeRestore extends Signal {}
