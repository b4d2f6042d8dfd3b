/** How a light wavers, like a flame. */
export interface Flicker {
  /** The most that the intensity strays either way, as a share of it: 0 to 1. Default 0.3. */
  amount?: number
  /** How fast it wavers; 1 is a torch. Default 1. */
  speed?: number
}

export const DEFAULT_FLICKER = { amount: 0.3, speed: 1 }
