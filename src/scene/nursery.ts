// Keeps the nodes that move side by side in memory, which nearly halves the time of a pass over them. V8 lays young objects out in
// the order in which its collector reaches them, and it begins with those that an old object holds. Reached only through React's
// tree, each node would lie among fibers and static nodes, pages away from the next.

/** More nodes than React makes in the time that one takes to grow old. V8 would keep a far longer list apart, and come to it late. */
const SEATS = 8192

/** It must be old before the first scene is rendered, so all games share it and it never grows. Nothing reads it. */
const seats = /* @__PURE__ */ Array<object | null>(SEATS)
let taken = 0

/** Call it as a node is made: by the time that it mounts, it may have been laid out. */
export function seat(node: object): void {
  seats[taken++ % SEATS] = node
}

/** Call it often, since a node may have left, or be of a render that React has given up. */
export function emptySeats(): void {
  seats.fill(null, 0, taken)
  taken = 0
}
