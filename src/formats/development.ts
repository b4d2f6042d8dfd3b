/**
 * False in an app's production build, whose bundler puts the value in place of this very text and drops what it guards.
 * It may guard only what helps a developer. A game must play the same either way.
 */
export const DEVELOPMENT = process.env.NODE_ENV !== 'production'
