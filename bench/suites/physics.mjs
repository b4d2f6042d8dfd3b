const contenders = [
  { name: 'Footlight', file: 'footlight.jsx' },
  { name: 'Footlight <Actors>', file: 'footlight.jsx', params: { copies: true } },
  { name: 'raw Rapier', file: 'raw.js' },
  { name: 'InstancedRigidBodies', file: 'fiber.jsx', params: { instanced: true } },
  { name: '<RigidBody>', file: 'fiber.jsx' },
]

export default [
  {
    name: 'pile',
    params: { fixed: 0, dynamic: 2000, settle: 60 },
    frames: 20,
    warmUp: 5,
    // All wait for the same step, and differ by less than the machine drifts between two samples.
    inTurns: true,
    contenders,
    checks: ['Footlight', 'Footlight <Actors>'].flatMap((of) => [
      { metric: 'js', of, over: 'InstancedRigidBodies', floor: 1 },
      { metric: 'js', of, over: 'raw Rapier', target: 1.15 },
    ]),
  },
  {
    name: 'fixed',
    params: { fixed: 2000, dynamic: 20, settle: 60 },
    warmUp: 60,
    contenders,
    checks: ['Footlight', 'Footlight <Actors>'].flatMap((of) => [
      { metric: 'js', of, over: '<RigidBody>', floor: 0.2 },
      { metric: 'js', of, over: 'raw Rapier', target: 2 },
    ]),
  },
]
