/** Runs one stage of a load when there is time for it. No two `large` stages run in one frame. */
export type Pace = <T>(stage: () => T | Promise<T>, large?: boolean) => Promise<T>

export const atOnce: Pace = async (stage) => stage()
