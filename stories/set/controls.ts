export function slider(min: number, max: number, step: number): object {
  return { control: { type: 'range', min, max, step } }
}

export const WALK_KEYS = 'Click to look with the mouse · WASD or arrows walk · Shift sprints · Esc frees the pointer'
