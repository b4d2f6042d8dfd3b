import { Roster } from '../scene/roster.js'
import type { Troop } from './navigation.js'

/** The troop on each mounted graph and mesh, for tools that must not bring in Recast. */
export class Troops extends Roster<Troop> {}
