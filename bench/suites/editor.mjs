// A frame is one action on one actor, with what it makes the view and the panels do. It does not include the draw.
export default ['select', 'drag', 'undo'].map((action) => ({
  name: `${action} among 5,000`,
  params: { action },
  frames: 60,
  warmUp: 20,
  contenders: [
    { name: 'Footlight', file: 'footlight.jsx', params: { count: 5000 } },
    { name: 'among 500', file: 'footlight.jsx', params: { count: 500 } },
  ],
  checks: [
    { metric: 'js', over: 'among 500', floor: 4, target: 2 },
    // In milliseconds: one frame at 60 Hz.
    { metric: 'js', target: 16 },
  ],
}))
