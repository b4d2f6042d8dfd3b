import { expect, test } from 'vitest'
import { checkSnippets } from '../scripts/snippets/check-snippets.js'
import { readSnippets } from '../scripts/snippets/read-snippets.js'

const block = (language, ...lines) => ['```' + language, ...lines, '```'].join('\n')

test('blocks are found with their lines and files, in lists and with CRLF', () => {
  const text = ['# Title', block('sh', 'npm test'), block('tsx', '// src/a.test.tsx', '<A />').replace(/^/gm, '  ')]
  expect(readSnippets('page.md', text.join('\n').replaceAll('\n', '\r\n'))).toEqual([
    { page: 'page.md', line: 6, jsx: true, file: 'src/a.test.tsx', code: '// src/a.test.tsx\n<A />' },
  ])
  expect(() => readSnippets('page.md', '\n```ts\nlet a')).toThrow('page.md:2')
})

test('each wrong line is named by page and line, and no right one', () => {
  const pages = {
    'fragments.md': [
      block('tsx', '<Light range={8} />', '<Light distance={8} /> // wrong', '<Actor shape="cone" /> // wrong'),
      block('ts', 'await game.step(1)', 'await game.leap(1) // wrong', 'engine.tick.trim() // wrong'),
      block('ts', 'const { game } = { game: 1 }', 'game.toFixed()', 'undeclared() // wrong'),
      block('ts', "import { Nothing } from 'footlight/physics' // wrong"),
    ].join('\n\n'),
    'files.md': [
      block('ts', '// src/lives.ts', 'export const lives = 3'),
      block('ts', '// tests/a.ts', "import { lives } from '../src/lives'", 'lives.toFixed()', 'useTick // wrong'),
      block('ts', '// src/lives.ts', "export const lives = 'three'"),
      block('ts', '// src/b.ts', "import { lives } from './lives.js'", 'lives.toFixed() // wrong'),
    ].join('\n\n'),
  }
  const wrong = Object.entries(pages).flatMap(([page, text]) =>
    text.split('\n').flatMap((line, index) => (line.endsWith('// wrong') ? `${page}:${index + 1}` : [])),
  )
  expect(checkSnippets(pages).map((error) => error.split(': ')[0])).toEqual(wrong)
})
