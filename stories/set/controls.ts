export function slider(min: number, max: number, step: number): object {
  return { control: { type: 'range', min, max, step } }
}

export const WALK_KEYS = 'Click to look with the mouse · WASD or arrows walk · Shift sprints · Esc frees the pointer'

export const PLAY_KEYS =
  'Click to look · WASD walks · Shift sprints · Space jumps · C crouches · E picks up · Left button pushes or throws · Right button pulls · Esc pauses'
