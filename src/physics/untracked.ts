const ignore = (): void => {}

/**
 * Makes calls to Rapier that free all that they wrap, such as the 14 vectors and shapes that go into a body and its collider.
 * wasm-bindgen tells a FinalizationRegistry of each, and only a full collection clears those records. The registries are
 * private to Rapier, so they are reached through their prototype. `call` must run no code of the game's.
 */
export function untracked<T>(call: () => T): T {
  const { prototype } = FinalizationRegistry
  // oxlint-disable-next-line typescript/unbound-method -- it is only put back
  const { register } = prototype
  // Unlike an assignment, this does not throw on a page that has frozen its prototypes.
  Reflect.set(prototype, 'register', ignore)
  try {
    return call()
  } finally {
    Reflect.set(prototype, 'register', register)
  }
}
