import { readFileSync } from 'node:fs'
import { createCharacter } from './character.js'

export const toBuffer = (bytes) => new Uint8Array(bytes).buffer

/** The FBX at `path`, or the generated character. */
export const originalOf = ({ path }) => toBuffer(path ? readFileSync(path) : createCharacter())
