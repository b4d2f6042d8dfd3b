import { Roster } from '../scene/roster.js'
import type { PhysicsWorld } from './physics-world.js'

/** The world of each mounted `<Physics>`, for tools that must not bring in Rapier. */
export class PhysicsWorlds extends Roster<PhysicsWorld> {}
