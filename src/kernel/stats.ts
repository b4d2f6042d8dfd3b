/** Counts of the latest frame. */
export interface Stats {
  /** Frames so far. */
  frames: number
  /** Draw calls in all of the frame's passes. */
  drawCalls: number
  triangles: number
  /** Shader programs that are linked now. */
  programs: number
  /** Mounted `<Actor>` elements, copies in `<Actors>` and the first-person player. */
  actors: number
  /** Instanced meshes that the actors are drawn with. */
  batches: number
  /** Lights that are shining. */
  lights: number
  /** Lights that have a shadow in the atlas, and the sun if it has one. */
  shadows: number
  /** Faces of the shadow atlas, and cascades of the sun's shadow, that were drawn again. */
  shadowRedraws: number
  /** Faces of reflections' cube maps that were drawn. */
  reflectionFaces: number
  /** The draw calls that went into the shadow atlas. They are among `drawCalls`. */
  shadowDrawCalls: number
}

export function createStats(): Stats {
  return {
    frames: 0,
    drawCalls: 0,
    triangles: 0,
    programs: 0,
    actors: 0,
    batches: 0,
    lights: 0,
    shadows: 0,
    shadowRedraws: 0,
    reflectionFaces: 0,
    shadowDrawCalls: 0,
  }
}
