import { readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { readLevel } from '../src/level/read-level.js'

export const sample = (name) => readFileSync(new URL(`level-files/v1/${name}`, import.meta.url), 'utf8')

export const plain = (nodes) => nodes.map(({ type, props, children }) => ({ type, props, children: plain(children) }))

export const all = (nodes) => nodes.flatMap((node) => [node, ...all(node.children)])

export const messages = ({ problems }) => problems.map(({ message }) => message)

export function clean(content, options = {}) {
  const reading = readLevel(content, { file: 'a', ...options })
  expect(messages(reading)).toEqual([])
  return reading.tree
}

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le')

/** From clean text to bytes. */
export const SAVED_AS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a BOM': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16LE with CRLF': (text) => utf16(text.replaceAll('\n', '\r\n')),
  'UTF-16BE': (text) => utf16(text).swap16(),
  CR: (text) => Buffer.from(text.replaceAll('\n', '\r')),
  'tabs and blank lines': (text) => Buffer.from(`\n\n${text.replaceAll('  ', '\t').replaceAll('\n', ' \n\n')}`),
  'Windows-1252': (text) => Buffer.from(text.replace('UTF-8', 'windows-1252').replaceAll('€', '\x80'), 'latin1'),
}
