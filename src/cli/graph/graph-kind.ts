import { isNav } from '../../formats/nav/nav-header.js'
import type { FileKind } from '../file-kind.js'

const LUA_START = /^\W*?(--|#!|local\b|return\b|\w+\s*=)/
/** A long list of nodes may push the edges past the start that is looked at. */
const LONG_TEXT = 16_384

/** Strict, since a folder also holds scripts that are no graphs. */
function recognises(start: Uint8Array): boolean {
  if (start.length >= 4 && isNav(start)) return true
  // Without its zeros, UTF-16 reads as ASCII does.
  const text = new TextDecoder().decode(start).replaceAll('\0', '')
  const sets = (name: string): boolean => new RegExp(`\\b${name}["'\\]\\s]*=\\s*\\{`).test(text)
  if (!LUA_START.test(text.slice(0, 256))) return false
  return sets('adjacency') || (sets('nodes') && (text.length > LONG_TEXT || !/\bfunction\b/.test(text)))
}

export const GRAPH: FileKind = {
  extensions: ['.nav'],
  sharedExtensions: ['.lua'],
  outputs: ['.nav', '.lua'],
  recognises,
  inspect: async (input) => (await import('./graph-files.js')).inspectGraph(input),
  convert: async (input, extension) => (await import('./graph-files.js')).convertGraph(input, extension),
  check: async (input) => (await import('./graph-files.js')).checkGraph(input),
}
