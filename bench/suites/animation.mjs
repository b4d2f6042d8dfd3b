const contenders = [
  { name: 'Footlight', file: 'footlight.jsx' },
  { name: 'AnimationMixer', file: 'mixers.js' },
]

const scene = (name, seen, check) => ({
  name,
  params: { count: 200, seen },
  // Fewer frames would time the JIT compiler and not the loop.
  frames: 40,
  warmUp: 60,
  contenders,
  checks: [{ metric: 'js', over: 'AnimationMixer', ...check }],
})

export default [scene('200 in view', 200, { floor: 1 }), scene('50 of 200 in view', 50, { floor: 1 / 3 })]
