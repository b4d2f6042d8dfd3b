// A node's parts lie far apart in memory, and work on one node after another waits for each part in turn. A short loop that
// only reads lets the processor fetch those of a whole group at once, and the work then finds them in its cache.

/** The parts of so many nodes fit in the nearest cache. */
export const GROUP = 32

/** Where such a loop puts what it has read, or the compiler would leave it out. */
export const sink = new Float64Array(1)
